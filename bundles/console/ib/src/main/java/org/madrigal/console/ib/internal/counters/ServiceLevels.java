package org.madrigal.console.ib.internal.counters;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadException;
import org.madrigal.client.sa.SaClient;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;

/** The service level of the path to each LID, by one query of the subnet administrator. */
final class ServiceLevels {
    private ServiceLevels() {}

    /** LIDs that the SA does not list are left out. If it does not answer, that is all of them, with a warning. */
    static Map<Lid, Integer> ask(IbCommand command, Optional<Guid> only) throws InterruptedException {
        LocalPort local = command.local();
        Query<PathRecord> all = Query.of(PathRecord.TYPE)
                .where(PathRecord.SGID, local.gid())
                .where(PathRecord.PATH_COUNT, 1)
                .where(PathRecord.REVERSIBLE, 1);
        Query<PathRecord> query = only.map(
                        guid -> all.where(PathRecord.DGID, Gid.of(local.gid().prefix(), guid)))
                .orElse(all);
        try {
            return command.await(command.service(SaClient.class).table(command.fabric(), query)).records().stream()
                    .collect(Collectors.toMap(
                            path -> path.get(PathRecord.DLID),
                            path -> path.get(PathRecord.SL),
                            (first, further) -> first));
        } catch (MadException e) {
            command.warn(Failures.describe(e) + "; using service level 0, as --skip-sl does");
            return Map.of();
        }
    }
}
