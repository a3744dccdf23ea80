package org.madrigal.client.sa;

import java.util.List;
import org.madrigal.wire.Attribute;

/**
 * The records that match a query.
 *
 * @param mayBeCut whether more may match than came. ibsim passes on 200 bytes of a table, and no sign of its length
 */
public record Table<A extends Attribute<A>>(List<A> records, boolean mayBeCut) {
    public Table {
        records = List.copyOf(records);
    }
}
