package org.madrigal.driver.verbs.internal.umad;

import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.driver.DriverQueuePair;
import org.madrigal.api.driver.Outbound;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A port's QP0. A multi-plane port has one for each plane, and a virtual function may have one that sends nothing. */
public final class SmiQueuePair implements DriverQueuePair {
    private static final Logger LOG = LoggerFactory.getLogger(SmiQueuePair.class);

    private final SelectedPort selected;
    private final Planes planes;
    private final BooleanSupplier requiresGrh;
    private final Map<PortName, KernelQueuePair> opened = new HashMap<>();
    private boolean forbidden;

    /** Finds the umad device of a port of the SMI device. */
    public interface Planes {
        Umad umad(PortName plane) throws IOException;
    }

    private SmiQueuePair(SelectedPort selected, Planes planes, BooleanSupplier requiresGrh) {
        this.selected = selected;
        this.planes = planes;
        this.requiresGrh = requiresGrh;
    }

    /** Empty where the kernel has no QP0, as on RoCE, which only trying to register shows. */
    public static Optional<SmiQueuePair> open(SelectedPort selected, Planes planes, BooleanSupplier requiresGrh)
            throws IOException {
        try (var cleanup = new Cleanup()) {
            var smi = new SmiQueuePair(selected, planes, requiresGrh);
            cleanup.add(smi::close);
            smi.on(selected.smi()).probe(MadClass.DIRECTED_SMP);
            cleanup.keep();
            return Optional.of(smi);
        } catch (Registrations.NoQueuePairException e) {
            return Optional.empty();
        }
    }

    @Override
    public int number() {
        return 0;
    }

    @Override
    public Set<Offload> offloads() {
        return EnumSet.allOf(Offload.class);
    }

    public void listen(MadClass madClass, Method method) throws IOException {
        on(selected.smi()).listen(madClass, method);
    }

    @Override
    public void send(Outbound send) {
        try {
            if (forbidden) {
                // mlx5 writes a line to the kernel's log for each SMP that it refuses.
                throw new IOException(notAllowed());
            }
            on(planeOf(send.mad())).send(send);
        } catch (IOException e) {
            send.failed(e);
        }
    }

    /** The kernel takes a directed route only on the port that is its first hop. */
    private PortName planeOf(Mad smp) {
        if (selected.otherPlanes().isEmpty() || !startsHere(smp) || smp.route().hops() == 0) {
            return selected.smi();
        }
        var firstHop = new PortName(selected.smi().device(), smp.initialPath(1));
        return selected.otherPlanes().contains(firstHop) ? firstHop : selected.smi();
    }

    private KernelQueuePair on(PortName plane) throws IOException {
        KernelQueuePair queuePair = opened.get(plane);
        if (queuePair == null) {
            queuePair = new KernelQueuePair(planes.umad(plane), (send, write) -> write.run(), this::whyRefused);
            opened.put(plane, queuePair);
        }
        return queuePair;
    }

    /**
     * A virtual function of mlx5 gives EPERM for an SMP to the link. It gives EINVAL for one to its own port, as any adapter
     * does whose firmware will not answer, and for every address without a GRH if it needs one.
     */
    private Optional<String> whyRefused(Mad smp, int errno) {
        if (errno == Constants.EPERM || (errno == Constants.EINVAL && requiresGrh.getAsBoolean())) {
            if (!forbidden) {
                LOG.warn("{}", notAllowed());
            }
            forbidden = true;
            return Optional.of(notAllowed());
        }
        if (errno != Constants.EINVAL || !startsHere(smp)) {
            return Optional.empty();
        }
        if (smp.route().hops() == 0) {
            return Optional.of(
                    selected.isSmDisabled() ? notAllowed() : "the adapter did not answer, as when the M_Key is wrong");
        }
        return Optional.of("a directed route must leave by the local port, "
                + Stream.concat(Stream.of(selected.smi()), selected.otherPlanes().stream())
                        .map(plane -> Integer.toString(plane.number()))
                        .collect(Collectors.joining(" or ")));
    }

    private String notAllowed() {
        return "SMPs are not allowed on " + selected.smi() + ", as on most virtual functions: counters and the SA still"
                + " work, but discovery needs the physical function";
    }

    private static boolean startsHere(Mad smp) {
        return smp.isDirected() && !smp.isResponse() && smp.get(Header.DR_SLID) == Lid.PERMISSIVE.value();
    }

    @Override
    public void close() {
        opened.values().forEach(KernelQueuePair::close);
    }
}
