package org.madrigal.driver.sim.internal.hardware;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.hardware.NodeHardware.Table;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.PKeyTable;

/** The tables of one port, except for linear forwarding. A block takes memory once it has been written. */
public final class PortTables {
    private static final Payload ZEROS = Payload.wrap(new byte[64]);
    private static final Payload DEFAULT_PARTITION = PKeyTable.TYPE
            .zero()
            .with(PKeyTable.pKey(0), Partitions.DEFAULT_KEY)
            .toPayload();

    /** Service levels 0 to 15 on lanes 0 to 7, twice over. */
    private static final Payload DEFAULT_LANES = Payload.wrap(HexFormat.of().parseHex("0123456701234567"));

    private final Guid own;
    private @Nullable Map<Block, Payload> written;
    private Partitions partitions = Partitions.DEFAULT;

    private record Block(Table table, int number) {}

    PortTables(Guid own) {
        this.own = own;
    }

    public Payload read(Table table, int block) {
        Payload contents = written == null ? null : written.get(new Block(table, block));
        if (contents != null) {
            return contents;
        }
        return switch (table) {
            case GUIDS ->
                block == 0 ? GuidInfo.TYPE.zero().with(GuidInfo.guid(0), own).toPayload() : ZEROS;
            case P_KEYS -> block == 0 ? DEFAULT_PARTITION : ZEROS;
            case SL_TO_VL -> DEFAULT_LANES;
            default -> ZEROS;
        };
    }

    public void write(Table table, int block, Payload contents) {
        if (written == null) {
            written = new HashMap<>(2);
        }
        // A copy, or the block would keep the whole packet that it came in.
        written.put(new Block(table, block), Payload.wrap(contents.toByteArray()));
        if (table == Table.P_KEYS) {
            partitions = partitions.with(block, PKeyTable.TYPE.decode(contents));
        }
    }

    public Partitions partitions() {
        return partitions;
    }

    /** Returns 0 for an unused entry. */
    public Guid guid(int index) {
        return GuidInfo.TYPE
                .decode(read(Table.GUIDS, index / GuidInfo.ENTRIES))
                .get(GuidInfo.guid(index % GuidInfo.ENTRIES));
    }

    /** The index of a GUID in the table, or -1. */
    public int indexOf(Guid guid) {
        return IntStream.range(0, PowerOnDefaults.GUID_CAP)
                .filter(index -> guid.value() != 0 && guid(index).equals(guid))
                .findFirst()
                .orElse(-1);
    }
}
