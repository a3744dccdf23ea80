package org.madrigal.gateway.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortState;

/** Finds the port that a program asks for, and checks that programs may use it. */
final class PortLookup {
    private final Supplier<List<MadPort>> published;
    private volatile boolean realAllowed;

    PortLookup(Supplier<List<MadPort>> published) {
        this.published = published;
    }

    void allowReal(boolean allowed) {
        realAllowed = allowed;
    }

    boolean allows(MadPort port) {
        return realAllowed || Objects.equals(port.properties().get(MadPort.SIMULATED), true);
    }

    /** An empty {@code uri} selects the instance's only port, and an empty {@code node} that port's own node. */
    MadPort find(String uri, String node) throws ErrnoException {
        MadPort port = withUri(uri);
        local(port);
        if (!allows(port)) {
            throw new ErrnoException(
                    Errno.EACCES,
                    port.uri() + " is a real port: set realPorts = true in etc/org.madrigal.gateway.cfg to allow it");
        }
        return node.isEmpty() ? port : onNode(port, node);
    }

    static LocalPort local(MadPort port) throws ErrnoException {
        return port.local()
                .orElseThrow(() -> new ErrnoException(Errno.ENODEV, port.uri() + " is not open; see mad:ports"));
    }

    /** Refuses an ambiguous choice of port, since a program may change the fabric. */
    private MadPort withUri(String uri) throws ErrnoException {
        List<MadPort> all = List.copyOf(published.get());
        List<MadPort> named = all.stream()
                .filter(port -> uri.isEmpty() || port.uri().equals(uri))
                .toList();
        if (named.size() == 1 || (!named.isEmpty() && !uri.isEmpty())) {
            return named.get(0);
        }
        if (all.isEmpty()) {
            throw new ErrnoException(Errno.ENODEV, "the instance has no port; see mad:ports");
        }
        String problem = uri.isEmpty() ? "the instance has several ports" : "the instance has no port " + uri;
        String choices = all.stream().map(MadPort::uri).sorted().collect(Collectors.joining(", "));
        throw new ErrnoException(Errno.ENODEV, problem + ": give --port one of " + choices);
    }

    /** A port GUID selects that port of an adapter. Any other name selects the node's first port that is up. */
    private static MadPort onNode(MadPort published, String text) throws ErrnoException {
        FabricControl fabric = published
                .hardware(FabricControl.class)
                .orElseThrow(() -> new ErrnoException(
                        Errno.ENODEV, "--node needs an embedded fabric, and " + published.uri() + " is none"));
        Guid node;
        try {
            node = fabric.find(text);
        } catch (IllegalArgumentException e) {
            throw new ErrnoException(Errno.ENODEV, String.valueOf(e.getMessage()));
        }
        Guid guid = text.matches("(0[xX])?\\p{XDigit}{1,16}") ? Guid.parse(text) : null;
        return published.devicePorts().stream()
                .filter(port ->
                        is(port, local -> local.node().get(NodeInfo.NODE_GUID).equals(node)))
                .min(Comparator.comparing((MadPort port) -> !is(
                                port,
                                local -> local.node().get(NodeInfo.PORT_GUID).equals(guid)))
                        .thenComparing(port -> is(port, local -> local.state() == PortState.DOWN)))
                .orElseThrow(() -> new ErrnoException(Errno.ENODEV, "node " + text + " has no port to run on"));
    }

    private static boolean is(MadPort port, Predicate<LocalPort> condition) {
        return port.local().filter(condition).isPresent();
    }
}
