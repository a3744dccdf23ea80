package org.madrigal.wire.sa;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Nested;
import org.madrigal.wire.smp.Notice;

/** A notice as the SA passes it on to a subscriber. */
public final class Report extends Attribute<Report> {

    private static final Layout<Report> LAYOUT = new Layout<>();

    public static final Nested<Report, Notice> NOTICE = LAYOUT.nested(Notice.TYPE);
    public static final Field<Report, Gid> ISSUER_GID = LAYOUT.gid("IssuerGID");

    public static final AttributeType<Report> TYPE = LAYOUT.build("Notice", MadClass.SA, 0x0002, 80, Report::new);

    private Report(Contents<Report> contents) {
        super(contents);
    }

    /** The details of the notices that the SA itself issues, about a port or a multicast group. */
    public static final class GidChange extends Attribute<GidChange> {
        // The trap numbers.
        public static final int IN_SERVICE = 64;
        public static final int OUT_OF_SERVICE = 65;
        public static final int GROUP_CREATED = 66;
        public static final int GROUP_DELETED = 67;

        private static final Layout<GidChange> LAYOUT = new Layout<>();

        public static final Field<GidChange, Gid> GID = LAYOUT.reserved(48).gid("GID");

        public static final AttributeType<GidChange> TYPE =
                LAYOUT.reserved(256).build("Trap64", MadClass.SA, 0x0002, 54, GidChange::new);

        private GidChange(Contents<GidChange> contents) {
            super(contents);
        }
    }
}
