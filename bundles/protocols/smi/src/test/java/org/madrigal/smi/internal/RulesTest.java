package org.madrigal.smi.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.LocalPort;
import org.madrigal.api.Received;
import org.madrigal.api.internal.protocol.DirectedRouting.Deliver;
import org.madrigal.api.internal.protocol.DirectedRouting.Drop;
import org.madrigal.api.internal.protocol.DirectedRouting.Step;
import org.madrigal.api.internal.protocol.DirectedRouting.Transmit;
import org.madrigal.wire.Address;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadBuilder;

/**
 * Each rule at port 1 of an adapter and at a switch with 200 ports and LID 20. A row gives the direction, the hop pointer,
 * the initial and return paths, and DrSLID and DrDLID where they are not permissive.
 */
class RulesTest {
    private static final LocalPort ADAPTER = Nodes.adapter(10, 1);
    private static final LocalPort SWITCH = Nodes.switchOf(200, 20);
    private static final Address PERMISSIVE = Address.smi(Lid.PERMISSIVE);
    private static final int ENTRY_PORT = 1;

    private final Smi smi = new Smi();

    @ParameterizedTest(name = "send {0}: D={1} P={2} I={3} R={4} DrSLID={5} DrDLID={6}")
    @CsvSource(delimiter = '|', textBlock = """
            C14-9:1  | 0 | 0 | 1 7   |       |    |    | port 1 P=1 | port 1 P=1
            C14-9:1  | 0 | 0 | 2 7   |       |    |    | drop       | port 2 P=1
            C14-9:1  | 0 | 0 | 200   |       |    |    | drop       | port 200 P=1
            C14-9:1  | 0 | 0 | 201   |       |    |    | drop       | drop
            C14-9:1  | 0 | 0 | 0     |       |    |    | drop       | drop
            C14-9:2  | 0 | 1 | 1 1 4 |       |    |    | drop       | port 1 P=2
            C14-9:2  | 0 | 1 | 1 201 |       |    |    | drop       | drop
            C14-9:3  | 0 | 0 |       |       |    |    | local P=1  | local P=1
            C14-9:3  | 0 | 2 | 1 7   |       |    |    | local P=3  | local P=3
            C14-9:3  | 0 | 2 | 1 7   |       |    | 30 | drop       | LID 30 P=3
            C14-9:3  | 0 | 2 | 1 7   |       |    | 20 | drop       | local P=3
            C14-9:3  | 0 | 2 | 1 7   |       |    | 0  | drop       | drop
            C14-9:4  | 0 | 3 | 1 7   |       |    |    | local P=3  | local P=3
            C14-9:5  | 0 | 4 | 1 7   |       |    |    | drop       | drop
            C14-13:1 | 1 | 3 | 1 7   | 3 1   |    |    | port 1 P=2 | port 1 P=2
            C14-13:1 | 1 | 3 | 1 7   | 3 2   |    |    | drop       | port 2 P=2
            C14-13:2 | 1 | 2 | 1 7   | 1 9   |    |    | drop       | port 1 P=1
            C14-13:2 | 1 | 2 | 1 7   | 201 9 |    |    | drop       | drop
            C14-13:3 | 1 | 1 | 1 7   | 3 1   |    |    | local P=0  | local P=0
            C14-13:3 | 1 | 1 |       |       |    |    | local P=0  | local P=0
            C14-13:3 | 1 | 1 | 1 7   | 3 1   | 30 |    | drop       | LID 30 P=0
            C14-13:4 | 1 | 0 | 1 7   | 3 1   |    |    | local P=0  | local P=0
            C14-13:5 | 1 | 4 | 1 7   | 3 1   |    |    | drop       | drop
            """)
    void sendingFollows(ArgumentsAccessor row) {
        Mad smp = smp(row);

        assertThat(describe(smi.send(smp, PERMISSIVE, ADAPTER), row)).isEqualTo(row.getString(7));
        assertThat(describe(smi.send(smp, PERMISSIVE, SWITCH), row)).isEqualTo(row.getString(8));
    }

    @ParameterizedTest(name = "receive {0}: D={1} P={2} I={3} R={4} DrSLID={5} DrDLID={6}")
    @CsvSource(delimiter = '|', textBlock = """
            C14-9:1  | 0 | 0 | 1 7   |       |    |    | drop             | drop
            C14-9:1  | 0 | 0 | 5 7   |       | 30 |    | drop             | port 5 P=1
            C14-9:2  | 0 | 1 | 1 7   |       |    |    | drop             | port 7 P=2 R[1]=1
            C14-9:2  | 0 | 1 | 1 200 |       |    |    | drop             | port 200 P=2 R[1]=1
            C14-9:2  | 0 | 1 | 1 201 |       |    |    | drop             | drop
            C14-9:3  | 0 | 0 |       |       |    |    | local P=1        | local P=1
            C14-9:3  | 0 | 2 | 1 7   | 3     |    |    | local P=3 R[2]=1 | local P=3 R[2]=1
            C14-9:3  | 0 | 2 | 1 7   | 3     |    | 30 | drop             | LID 30 P=3 R[2]=1
            C14-9:4  | 0 | 3 | 1 7   | 3 4   |    | 30 | local P=3        | local P=3
            C14-9:5  | 0 | 4 | 1 7   |       |    |    | drop             | drop
            C14-13:1 | 1 | 2 | 1     | 1     |    |    | local P=1        | local P=1
            C14-13:1 | 1 | 2 | 1     | 2     |    |    | drop             | drop
            C14-13:1 | 1 | 2 | 1     | 1     | 30 |    | drop             | drop
            C14-13:1 | 1 | 3 | 1 7   | 3 1   |    |    | local P=2        | port 3 P=1
            C14-13:1 | 1 | 3 | 1 7   | 3 4   |    | 30 | drop             | port 4 P=2
            C14-13:2 | 1 | 2 | 1 7   | 3 1   |    |    | drop             | port 3 P=1
            C14-13:2 | 1 | 2 | 1 7   | 201 1 |    |    | drop             | drop
            C14-13:3 | 1 | 1 | 1 7   | 3 1   |    |    | local P=0        | local P=0
            C14-13:3 | 1 | 1 | 1 7   | 3 1   | 30 |    | drop             | LID 30 P=0
            C14-13:4 | 1 | 0 | 1 7   | 3 1   |    |    | local P=0        | local P=0
            C14-13:4 | 1 | 0 | 1 7   | 3 1   | 10 |    | local P=0        | local P=0
            C14-13:5 | 1 | 4 | 1 7   | 3 1   |    |    | drop             | drop
            """)
    void receivingFollows(ArgumentsAccessor row) {
        Received smp = Received.of(smp(row), PERMISSIVE, 0, ENTRY_PORT);

        assertThat(describe(smi.receive(smp, ADAPTER), row)).isEqualTo(row.getString(7));
        assertThat(describe(smi.receive(smp, SWITCH), row)).isEqualTo(row.getString(8));
    }

    @ParameterizedTest(name = "C14-6: D={0} N={1}")
    @CsvSource({"0, 64", "1, 64", "0, 255", "1, 255"})
    void aRouteOfSixtyFourHopsOrMoreIsDropped(int direction, int count) {
        Mad smp = Nodes.smp(1)
                .set(Header.DR_DIRECTION, direction)
                .set(Header.DR_HOP_COUNT, count)
                .set(Header.DR_HOP_POINTER, count)
                .build();

        assertThat(List.of(smi.send(smp, PERMISSIVE, SWITCH), smi.receive(Received.of(smp, PERMISSIVE, 0, 1), SWITCH)))
                .allSatisfy(step -> assertThat(((Drop) step).cause()).contains("C14-6", "63 hops"));
    }

    private static Mad smp(ArgumentsAccessor row) {
        MadBuilder smp = Nodes.smp(ports(row.getString(3)))
                .set(Header.DR_DIRECTION, row.getInteger(1))
                .set(Header.DR_HOP_POINTER, row.getInteger(2))
                .set(Header.DR_SLID, Objects.requireNonNullElse(row.getInteger(5), 0xFFFF))
                .set(Header.DR_DLID, Objects.requireNonNullElse(row.getInteger(6), 0xFFFF));
        int[] back = ports(row.getString(4));
        for (int hop = 1; hop <= back.length; hop++) {
            smp.returnPath(hop, back[hop - 1]);
        }
        return smp.build();
    }

    private static int[] ports(String path) {
        return path == null
                ? new int[0]
                : Arrays.stream(path.split(" ")).mapToInt(Integer::parseInt).toArray();
    }

    private static String describe(Step step, ArgumentsAccessor row) {
        if (step instanceof Transmit out) {
            Lid lid = out.destination().lid();
            assertThat(lid.isPermissive()).isEqualTo(out.exitPort() != 0);
            return (lid.isPermissive() ? "port " + out.exitPort() : "LID " + lid) + changes(smp(row), out.smp());
        }
        if (step instanceof Deliver local) {
            return "local" + changes(smp(row), local.smp());
        }
        assertThat(((Drop) step).cause()).contains(row.getString(0));
        return "drop";
    }

    private static String changes(Mad before, Mad after) {
        return IntStream.range(0, 64)
                .filter(hop -> before.returnPath(hop) != after.returnPath(hop))
                .mapToObj(hop -> " R[%d]=%d".formatted(hop, after.returnPath(hop)))
                .collect(Collectors.joining("", " P=" + after.get(Header.DR_HOP_POINTER), ""));
    }
}
