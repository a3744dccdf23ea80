package org.madrigal.topology;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * What the reader and the writer of a cache agree on. Numbers are little-endian, and attributes are as on the wire,
 * padded to 64 bytes. One that is all zeros is unknown.
 *
 * <pre>
 * heading   magic(4) version(4) nodes(4) ports(4) originNodeGuid(8) mostHops(4)
 * each node lid(2) lmc(1) enhanced(1) SwitchInfo guid(8) type(1) portCount(1) NodeInfo NodeDescription
 *           stored(1), then guid(8) number(1) for each stored port
 * each port guid(8) number(1) chassisNumber(1) lid(2) lmc(1) PortInfo nodeGuid(8) linked(1) peerGuid(8) peerNumber(1)
 * extension magic(4) version(4) originPortNumber(1), then for each port, in the same order:
 *           lanes(1) speedName(8) hasVendorInfo(1) MlnxExtPortInfo(16) hops(1, or 255 for no route) exitPorts(hops)
 * </pre>
 */
final class CacheFormat {
    /** A full subnet takes about 50 MB. */
    static final int MAX_BYTES = 128 << 20;

    static final int MAGIC = 0x8FE7832B;
    static final int VERSION = 1;
    static final int EXTENSION_MAGIC = 0x5244414D;
    static final int EXTENSION_VERSION = 1;
    static final int ATTRIBUTE_BYTES = 64;
    static final int SPEED_NAME_BYTES = 8;
    static final int VENDOR_INFO_BYTES = 16;
    static final int PORT_KEY_BYTES = 9;
    static final int NO_ROUTE = 255;

    private CacheFormat() {}

    static boolean hasMagic(byte[] start) {
        return start.length >= Integer.BYTES && wrap(start).getInt() == MAGIC;
    }

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
