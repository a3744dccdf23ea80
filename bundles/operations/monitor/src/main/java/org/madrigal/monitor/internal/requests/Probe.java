package org.madrigal.monitor.internal.requests;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.topology.Port;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PortInfo;

/** One request: a check's, or one that tells whether something is still as the last discovery found it. */
public final class Probe<T> implements RequestSequence {
    private @Nullable Step<T> step;

    private Probe(Request<T> request, Consumer<T> answered, Consumer<MadException> failed) {
        step = new Step<>(request, answered, failed);
    }

    public static <T> RequestSequence of(Request<T> request, Consumer<T> answered, Consumer<MadException> failed) {
        return new Probe<>(request, answered, failed);
    }

    /** A probe for which any other answer, or none, is a change. */
    public static <T> RequestSequence expecting(Request<T> request, Predicate<T> asBefore, Runnable changed) {
        Consumer<T> check = answer -> {
            if (!asBefore.test(answer)) {
                changed.run();
            }
        };
        return new Probe<>(request, check, failure -> changed.run());
    }

    /** A probe of something lost, for which no answer is no change. */
    public static <T> RequestSequence forRecovery(Request<T> request, Predicate<T> recovered, Runnable changed) {
        Consumer<T> check = answer -> {
            if (recovered.test(answer)) {
                changed.run();
            }
        };
        return new Probe<>(request, check, failure -> {});
    }

    public static Request<PortInfo> portInfo(Port port) {
        return Request.get(PortInfo.TYPE)
                .modifier(port.number())
                .to(port.route().orElseThrow());
    }

    /** Gets the NodeInfo at the other end of the port's cable. */
    public static Request<NodeInfo> behind(Port port) {
        return Request.get(NodeInfo.TYPE).to(port.route().orElseThrow().then(port.number()));
    }

    /** Gets the NodeInfo at the port's LID. */
    public static Request<NodeInfo> atLidOf(Port port) {
        return Request.get(NodeInfo.TYPE).to(port.lid());
    }

    public static Request<ClassPortInfo> pmaOf(Port port) {
        return Request.get(ClassPortInfo.TYPE).to(port.lid());
    }

    public static boolean isFrom(Port endPort, NodeInfo answer) {
        return answer.get(NodeInfo.NODE_GUID).equals(endPort.node().guid())
                && answer.get(NodeInfo.PORT_GUID).equals(endPort.guid());
    }

    @Override
    public @Nullable Step<?> next() {
        Step<T> only = step;
        step = null;
        return only;
    }
}
