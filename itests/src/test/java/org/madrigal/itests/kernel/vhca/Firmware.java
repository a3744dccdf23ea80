package org.madrigal.itests.kernel.vhca;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.madrigal.api.Received;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;

/** Has the SMA and PMA of a simulated port answer what the guest's kernel gives to {@code process_mad}. */
final class Firmware {
    /** No sender on the fabric has transaction IDs up here. */
    private static final long FIRST_ID = 0x7F00_0000_0000_0000L;

    private final Consumer<Received> agents;
    private final Map<Long, Pending> pending = new HashMap<>();
    private long lastId = FIRST_ID;

    private record Pending(Mad request, Consumer<Optional<Mad>> then) {}

    Firmware(Consumer<Received> agents) {
        this.agents = agents;
    }

    void ask(Mad request, Lid from, int port, Consumer<Optional<Mad>> then) {
        pending.put(++lastId, new Pending(request, then));
        Mad own = withoutRoute(request).with(Header.TRANSACTION_ID, lastId);
        Address source = own.madClass().isSmp() ? Address.smi(from) : Address.gsi(from);
        agents.accept(Received.of(own, source, source.qp(), port));
    }

    /** Returns false for a MAD that answers nothing that was asked here. */
    boolean takeAnswer(Mad sent) {
        Pending asked = sent.isResponse() ? pending.remove(sent.transactionId()) : null;
        if (asked != null) {
            asked.then.accept(Optional.of(asked.request
                    .response()
                    .status(sent.status())
                    .data(sent.data())
                    .build()));
        }
        return asked != null;
    }

    /** The SMA has refused an SMP without the port's M_Key. That may also have been a TrapRepress from the link. */
    void refused(long portsKey) {
        pending.values().removeIf(asked -> {
            boolean lacksKey = asked.request.madClass().isSmp() && asked.request.get(Header.M_KEY) != portsKey;
            if (lacksKey) {
                asked.then.accept(Optional.empty());
            }
            return lacksKey;
        });
    }

    /** The kernel steps the route in both directions, so the core's SMI must not. */
    private static Mad withoutRoute(Mad request) {
        if (!request.isDirected()) {
            return request;
        }
        return Mad.builder(MadClass.SMP, request.method(), request.attributeId())
                .modifier(request.modifier())
                .set(Header.M_KEY, request.get(Header.M_KEY))
                .data(request.data())
                .build();
    }
}
