package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.checks.plan.internal.PlanReader;
import org.madrigal.checks.plan.internal.SheetWriter;
import org.madrigal.monitor.internal.plan.Comparison;
import org.madrigal.monitor.internal.plan.PlanCodec;
import org.madrigal.topology.FatTree;
import org.madrigal.topology.Topology;
import org.madrigal.topology.TopologyFormatException;
import org.madrigal.topology.internal.plan.Cable;
import org.madrigal.topology.internal.plan.Coverage;
import org.madrigal.topology.internal.plan.Plan;

/** A plan in any form is refused by its file, or can be matched with a fabric and stored as it is. */
final class PlanTarget implements Target {
    private static final String NAME = "plan";
    private static final Topology FABRIC = FatTree.of(2);

    @Override
    public List<byte[]> seeds() throws IOException {
        List<Cable> cables = Plan.of(FABRIC, Coverage.FABRIC).cables();
        Stream<String> texts = Stream.of(
                SheetWriter.csv(cables),
                "Pod 1\nRack;U;Name;HCA/Port;Rack;U;Name;HCA/Port\nA1;4;gpu01;2;N1;40;leaf-01-01;1/2\n",
                "#StartDevice,StartPort,EndDevice,EndPort,LinkType,Speed\nbig,Blade 2_Port 1/7,gpu01,gpu01 ibp1s0,Data,200000\n",
                "MTS3600 leaf-01-01\n  P1 -4x-10G-> MT25408 host-00001 P1\n  P2 -> HCA_2 gpu01 U2/P1\n");
        return Stream.concat(
                        texts.map(text -> text.getBytes(StandardCharsets.UTF_8)), Stream.of(SheetWriter.xlsx(cables)))
                .toList();
    }

    @Override
    public void run(byte[] input) throws IOException {
        Plan plan;
        try {
            plan = PlanReader.read(NAME, new ByteArrayInputStream(input), warning -> Oracles.namesFile(warning, NAME));
        } catch (TopologyFormatException refusal) {
            Oracles.namesFile(refusal.getMessage(), NAME);
            return;
        }
        assertThat(new Comparison(plan, FABRIC).match().cables())
                .hasSizeLessThanOrEqualTo(plan.cables().size());
        var stored = new ByteArrayOutputStream();
        PlanCodec.write(plan, new DataOutputStream(stored));
        assertThat(PlanCodec.read(
                                new DataInputStream(new ByteArrayInputStream(stored.toByteArray())), PlanCodec.VERSION)
                        .cables())
                .isEqualTo(plan.cables());
    }
}
