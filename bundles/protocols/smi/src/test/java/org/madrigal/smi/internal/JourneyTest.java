package org.madrigal.smi.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.internal.protocol.DirectedRouting.Deliver;
import org.madrigal.api.internal.protocol.DirectedRouting.Step;
import org.madrigal.api.internal.protocol.DirectedRouting.Transmit;
import org.madrigal.wire.Address;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadBuilder;

/** Whole round trips over the cables A:1-3:S:7-1:B, S:8-2:T:5-1:C and T:6-4:T. A node's LID is its letter's code. */
class JourneyTest {
    private static final Map<String, String> CABLES = Map.of(
            "A1", "S3", "S3", "A1", "S7", "B1", "B1", "S7", "S8", "T2", "T2", "S8", "T5", "C1", "C1", "T5", "T6", "T4",
            "T4", "T6");
    private static final int LID_ROUTED_ENTRY = 9;

    private final Smi smi = new Smi();
    private final List<String> trace = new ArrayList<>();

    @Test
    void aDirectedRouteIsWalkedThereAndBack() {
        Mad response = roundTrip('A', Nodes.smp(1, 7), Lid.PERMISSIVE);

        assertThat(trace).containsExactly("A1 P=1", "S7 P=2", "at B P=3", "B1 P=2", "S3 P=1", "at A P=0");
        assertThat(List.of(response.returnPath(1), response.returnPath(2))).containsExactly(3, 1);
    }

    @Test
    void aRouteOfNoHopsStaysOnThePort() {
        roundTrip('A', Nodes.smp(), Lid.PERMISSIVE);

        assertThat(trace).containsExactly("at A P=1", "at A P=0");
    }

    @Test
    void theLongestRouteIsWalkedThereAndBack() {
        int[] route = new int[DirectedRoute.MAX_HOPS];
        Arrays.fill(route, 6);

        roundTrip('T', Nodes.smp(route), Lid.PERMISSIVE);

        assertThat(trace).hasSize(128).containsSubsequence("T6 P=63", "at T P=64", "T4 P=63", "at T P=0");
    }

    @Test
    void aLeadingPartGoesByLid() {
        roundTrip('A', Nodes.smp(5).set(Header.DR_SLID, 'A'), Lid.of('T'));

        assertThat(trace).containsExactly("A>T P=0", "T5 P=1", "at C P=2", "C1 P=1", "T>A P=0", "at A P=0");
    }

    @Test
    void aLeadingPartMayBeTheWholeRoute() {
        roundTrip('A', Nodes.smp().set(Header.DR_SLID, 'A'), Lid.of('T'));

        assertThat(trace).containsExactly("A>T P=0", "at T P=1", "T>A P=0", "at A P=0");
    }

    @Test
    void aTrailingPartGoesByLid() {
        roundTrip('A', Nodes.smp(1).set(Header.DR_DLID, 'C'), Lid.PERMISSIVE);

        assertThat(trace).containsExactly("A1 P=1", "S>C P=2", "at C P=2", "C>S P=2", "S3 P=1", "at A P=0");
    }

    @Test
    void aRouteMayHaveAllThreeParts() {
        roundTrip('A', Nodes.smp(8).set(Header.DR_SLID, 'A').set(Header.DR_DLID, 'C'), Lid.of('S'));

        assertThat(trace)
                .containsExactly(
                        "A>S P=0", "S8 P=1", "T>C P=2", "at C P=2", "C>T P=2", "T2 P=1", "S>A P=0", "at A P=0");
    }

    @Test
    void aSwitchNeedsNoLidRoutedPartToReachItself() {
        roundTrip('S', Nodes.smp(8).set(Header.DR_SLID, 'S').set(Header.DR_DLID, 'T'), Lid.of('S'));

        assertThat(trace).containsExactly("S8 P=1", "at T P=2", "T2 P=1", "at S P=0");
    }

    private Mad roundTrip(char from, MadBuilder request, Lid destination) {
        Arrival there = travel(from, request.build(), destination);
        return travel(there.node, there.smp.response().build(), there.source).smp;
    }

    private Arrival travel(char from, Mad smp, Lid destination) {
        char node = from;
        Lid source = Lid.PERMISSIVE;
        Step step = smi.send(smp, Address.smi(destination), port(node));
        while (step instanceof Transmit out) {
            boolean byLid = out.exitPort() == 0;
            String far = byLid
                    ? "" + (char) out.destination().lid().value() + LID_ROUTED_ENTRY
                    : CABLES.get("" + node + out.exitPort());
            note(byLid ? node + ">" + far.charAt(0) : "" + node + out.exitPort(), out.smp());
            source = byLid ? Lid.of(node) : Lid.PERMISSIVE;
            node = far.charAt(0);
            step = smi.receive(Received.of(out.smp(), Address.smi(source), 0, far.charAt(1) - '0'), port(node));
        }
        assertThat(step).isInstanceOf(Deliver.class);
        Mad delivered = ((Deliver) step).smp();
        note("at " + node, delivered);
        return new Arrival(node, delivered, source);
    }

    private void note(String place, Mad smp) {
        trace.add(place + " P=" + smp.get(Header.DR_HOP_POINTER));
    }

    private static LocalPort port(char node) {
        return node >= 'S' ? Nodes.switchOf(12, node) : Nodes.adapter(node, 1);
    }

    private record Arrival(char node, Mad smp, Lid source) {}
}
