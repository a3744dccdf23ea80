package org.madrigal.itests.protocols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;

/** What {@code mad:capture} writes, as Debian's tshark reads it. */
class CaptureIT {
    private final DebianPackages wireshark = DebianPackages.fetch("tshark");
    private final Madrigal madrigal = Madrigal.shared(ProtocolsIT.FABRIC);

    @Test
    void smpsAreDissectedWithTheirRoutesAndWithoutTheirKeys() {
        long before = Instant.now().getEpochSecond();
        capture("smp.pcap", "smpquery -y 0x5ec2e7 -D nodeinfo 0,1,3");

        assertThat(fields(
                        "smp.pcap",
                        "infiniband",
                        "lrh.vl",
                        "lrh.dlid",
                        "bth.destqp",
                        "mad.method",
                        "smpdirected.hoppointer",
                        "smplid.mkey"))
                .containsExactly(
                        "0x0f 65535 0x000000 0x01 0x01 0x0000000000000000",
                        "0x0f 65535 0x000000 0x81 0x01 0x0000000000000000");
        assertThat(fields("smp.pcap", "infiniband.mad.method == 0x81", "nodeinfo.nodetype", "nodeinfo.numports"))
                .containsExactly("0x02 0x04");
        assertThat(tshark("smp.pcap", "-T", "fields", "-e", "frame.time_epoch"))
                .allMatch(time -> Double.parseDouble(time) >= before
                        && Double.parseDouble(time) < Instant.now().getEpochSecond() + 1);
        assertThat(fields("smp.pcap", "erf.flags.cap == 1", "mad.method")).containsExactly("0x01");
    }

    @Test
    void rmppAndAGidRedirectAreDissected() throws IOException {
        capture("gsi.pcap", ProtocolsIT.install(ProtocolTraffic.class), ProtocolsIT.uninstall(ProtocolTraffic.class));

        assertThat(fields("gsi.pcap", "infiniband.rmpp.rmpptype == 1", "lrh.slid", "rmpp.segmentnumber"))
                .containsExactly("2 0x00000001", "2 0x00000002", "2 0x00000003", "2 0x00000004", "2 0x00000005");
        assertThat(fields("gsi.pcap", "infiniband.rmpp.rmpptype == 2", "rmpp.segmentnumber", "rmpp.newwindowlast"))
                .containsExactly("0x00000001 0x00000041", "0x00000005 0x00000041");
        assertThat(fields("gsi.pcap", "infiniband.sa.smkey != 0", "mad.method")).isEmpty();
        String gid = fields("gsi.pcap", "infiniband.grh", "grh.dgid").get(0);
        assertThat(gid).startsWith("fe80::");
        assertThat(fields("gsi.pcap", "infiniband.mad.attributeid == 0x35", "pathrecord.dgid", "pathrecord.sgid"))
                .startsWith(gid + " " + gid);
        assertThat(tshark("gsi.pcap", "-Y", "_ws.malformed")).isEmpty();
    }

    @Test
    void aRedirectIsDissectedAsTheQueuePairThatTheNextRequestGoesTo() {
        madrigal.output("bundle:install -s " + ProtocolsIT.PMA_REDIRECT.toUri());
        capture("redirect.pcap", "perfquery 3 1");
        madrigal.output("bundle:uninstall org.madrigal.example.pmaredirect", "mad:redirects --clear");

        String qp = fields("redirect.pcap", "infiniband.mad.method == 1 && infiniband.bth.destqp > 1", "bth.destqp")
                .get(0);
        assertThat(fields(
                        "redirect.pcap",
                        "infiniband.mad.status == 2",
                        "classportinfo.redirectlid",
                        "classportinfo.redirectpkey",
                        "classportinfo.redirectqp"))
                .as("one for ClassPortInfo and one for PortCounters")
                .containsExactly("0x0003 0xffff " + qp, "0x0003 0xffff " + qp);
    }

    @Test
    void filtersPickPacketsAndANodeShowsItsOwnSide() {
        String lid = madrigal.output("mad:ports --json").replaceAll("(?s).*\"lid\" : (\\d+).*", "$1");
        madrigal.output(
                "mad:capture picked.pcap --class smp,sa --attribute 0x11 --lid 4,5",
                "mad:capture leaf.pcap --node leaf-01-01",
                "smpquery nodeinfo 4",
                "smpquery nodeinfo 6",
                "mad:get 5 0x01 0x10",
                "perfquery 4 1",
                "smpquery -D nodeinfo 0,1,3",
                "mad:capture --stop");

        assertThat(fields("picked.pcap", "infiniband", "lrh.slid", "lrh.dlid")).containsExactly(lid + " 4", "4 " + lid);
        assertThat(fields("leaf.pcap", "infiniband.smpdirected", "smpdirected.hoppointer"))
                .containsExactly("0x01", "0x02", "0x02", "0x01");
    }

    @Test
    void aCaptureEndsAtItsSizeLimitAndAFileIsReplacedOnlyByForce() throws IOException {
        Path file = Files.writeString(madrigal.folder().resolve("full one.pcap"), "keep");
        assertThat(madrigal.exec("mad:capture 'full one.pcap'").failureLine())
                .endsWith(file + " exists; --force replaces it");
        assertThat(madrigal.exec("mad:capture 'full one.pcap' --force --max-size lots")
                        .failureLine())
                .contains("'lots' is not a size");
        assertThat(madrigal.exec("mad:capture 'full one.pcap' --force --class 300")
                        .failureLine())
                .contains("a class must be");
        assertThat(file).hasContent("keep");

        madrigal.output("mad:capture 'full one.pcap' --force --max-size 4k", "ibnetdiscover");

        assertThat(madrigal.output("mad:capture --stop 'full one.pcap'")).contains("reached its size limit");
        assertThat(tshark("full one.pcap", "-Y", "infiniband.mad")).hasSize(12);
    }

    private void capture(String file, String... work) {
        madrigal.output(Stream.of(List.of("mad:capture " + file), List.of(work), List.of("mad:capture --stop"))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    /** A line for each packet that the display filter shows, with these fields of the InfiniBand dissector. */
    private List<String> fields(String file, String filter, String... names) {
        List<String> arguments = new ArrayList<>(List.of("-Y", filter, "-T", "fields", "-E", "separator=/s"));
        Stream.of(names).forEach(name -> arguments.addAll(List.of("-e", "infiniband." + name)));
        return tshark(file, arguments.toArray(String[]::new));
    }

    private List<String> tshark(String file, String... arguments) {
        ProcessBuilder tshark = wireshark.command(madrigal.folder(), "tshark", "-n", "-r", file);
        tshark.command().addAll(List.of(arguments));
        return Child.run(tshark).successfulOutput().lines().toList();
    }
}
