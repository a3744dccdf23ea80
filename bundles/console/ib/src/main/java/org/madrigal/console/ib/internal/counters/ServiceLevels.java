package org.madrigal.console.ib.internal.counters;

import java.util.Map;
import java.util.Optional;
import org.madrigal.api.MadException;
import org.madrigal.client.sa.SaClient;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;

/** The service level of the path to each LID, by one query of the subnet administrator. */
final class ServiceLevels {
    private ServiceLevels() {}

    /** LIDs that the SA does not list are left out. If it does not answer, that is all of them, with a warning. */
    static Map<Lid, Integer> ask(IbCommand command, Optional<Guid> only) throws InterruptedException {
        try {
            return command.await(command.service(SaClient.class).serviceLevels(command.fabric(), only));
        } catch (MadException e) {
            command.warn(Failures.describe(e) + "; using service level 0, as --skip-sl does");
            return Map.of();
        }
    }
}
