package org.madrigal.wire.smp;

import java.util.List;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** Eight of a port's GUIDs, of which the first in block 0 is its own. The attribute modifier is the block. */
public final class GuidInfo extends Attribute<GuidInfo> {
    public static final int ENTRIES = 8;

    private static final Layout<GuidInfo> LAYOUT = new Layout<>();
    private static final List<Field<GuidInfo, Guid>> GUIDS = IntStream.range(0, ENTRIES)
            .mapToObj(index -> LAYOUT.guid("GUID" + index))
            .toList();

    public static final AttributeType<GuidInfo> TYPE =
            LAYOUT.build("GUIDInfo", MadClass.SMP, 0x0014, 64, GuidInfo::new);

    private GuidInfo(Contents<GuidInfo> contents) {
        super(contents);
    }

    /** The field of an entry, counted from 0. */
    public static Field<GuidInfo, Guid> guid(int index) {
        return GUIDS.get(index);
    }
}
