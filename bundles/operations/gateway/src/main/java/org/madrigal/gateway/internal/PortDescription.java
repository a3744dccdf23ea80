package org.madrigal.gateway.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** What sysfs would say of a port, laid out as the library's {@code struct description}. */
final class PortDescription {
    private static final int NAME = 20;
    private static final int FIXED_PART = 104;

    private PortDescription() {}

    /** A port that does not answer an SMP is described without its rate and capabilities. */
    static CompletableFuture<ByteBuffer> of(MadPort port) throws ErrnoException {
        LocalPort local = PortLookup.local(port);
        Optional<NodeHardware> hardware = port.hardware(NodeHardware.class);
        CompletableFuture<PortInfo> info = hardware.isPresent()
                ? CompletableFuture.completedFuture(hardware.get().portInfo(local.number()))
                : port.send(Request.get(PortInfo.TYPE).modifier(local.number()))
                        .exceptionally(failure -> withLinkStateAlone(local));
        return info.thenApply(known -> encode(local, known));
    }

    private static PortInfo withLinkStateAlone(LocalPort local) {
        PhysicalState state = local.state() == PortState.DOWN ? PhysicalState.POLLING : PhysicalState.LINK_UP;
        return PortInfo.TYPE.zero().with(PortInfo.PHYSICAL_STATE, state.code());
    }

    private static ByteBuffer encode(LocalPort local, PortInfo info) {
        NodeInfo node = local.node();
        byte[] name = local.device().getBytes(StandardCharsets.UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate(FIXED_PART + local.pKeys().size() * Short.BYTES)
                .order(ByteOrder.nativeOrder())
                .put(name, 0, Math.min(name.length, NAME - 1))
                .position(NAME)
                .putInt(node.nodeType().code())
                .putInt(node.get(NodeInfo.DEVICE_ID))
                .putInt((int) node.get(NodeInfo.REVISION))
                .putInt(local.number())
                .putInt(local.lid().value())
                .putInt(local.lmc())
                .putInt(local.smLid().value())
                .putInt(local.smServiceLevel())
                .putInt(local.state().code())
                .putInt(info.get(PortInfo.PHYSICAL_STATE))
                .putInt(gigabits(info))
                .putInt((int) info.get(PortInfo.CAPABILITY_MASK))
                .putInt(local.pKeys().size())
                .putLong(node.get(NodeInfo.NODE_GUID).value())
                .putLong(node.get(NodeInfo.SYSTEM_GUID).value())
                .putLong(local.gid().prefix())
                .putLong(local.gid().interfaceId());
        local.pKeys().forEach(key -> bytes.putShort(key.shortValue()));
        return bytes.flip();
    }

    /** Linux names the speeds up to FDR by their signalling rates, and the later ones by their data rates. */
    private static int gigabits(PortInfo info) {
        LinkSpeed speed = LinkSpeed.active(info, info);
        double lane = speed.compareTo(LinkSpeed.FDR) <= 0 ? speed.signalGbps() : speed.dataGbps();
        return (int) (lane * LinkWidth.active(info).lanes());
    }
}
