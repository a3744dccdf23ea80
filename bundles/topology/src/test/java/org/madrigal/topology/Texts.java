package org.madrigal.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.function.Consumer;

/** Topologies to and from text, for tests. */
final class Texts {
    static final LocalDateTime NEW_YEAR = LocalDateTime.of(2026, 1, 1, 9, 30);

    /** As the stock tool prints it, with names that could be taken for fields. */
    static final String DUMP = """
            #
            # Topology file: generated on Thu Jan  1 09:30:00 2026
            #
            # Initiated from node f000000000000010 port f000000000000012

            vendid=0x2c9
            devid=0xc738
            sysimgguid=0xa0
            switchguid=0xa1(a1)
            Switch\t200 "S-00000000000000a1"\t\t# "enhanced-2 lid 7" base port 0 lid 49151 lmc 0
            [1]\t"H-f000000000000010"[1](f000000000000011) \t\t# "a "b" \\c # w=1" lid 4 4xFDR10
            [2]\t"H-f000000000000010"[2](f000000000000012) \t\t# "a "b" \\c # w=1" lid 8 2xXDR
            [3]\t"R-00000000000000b0"[1](b1) \t\t# "Zürich" lid 2 12xSDR
            [199]\t"S-00000000000000a1"[200]\t\t# "enhanced-2 lid 7" lid 49151 4xNDR
            [200]\t"S-00000000000000a1"[199]\t\t# "enhanced-2 lid 7" lid 49151 4xNDR

            vendid=0x2c9
            devid=0x1003
            sysimgguid=0xf000000000000013
            caguid=0xf000000000000010
            Ca\t3 "H-f000000000000010"\t\t# "a "b" \\c # w=1"
            [1](f000000000000011) \t"S-00000000000000a1"[1]\t\t# lid 4 lmc 2 "enhanced-2 lid 7" lid 49151 4xFDR10
            [2](f000000000000012) \t"S-00000000000000a1"[2]\t\t# lid 8 lmc 0 "enhanced-2 lid 7" lid 49151 2xXDR

            vendid=0x0
            devid=0x0
            rtguid=0xb0
            Rt\t1 "R-00000000000000b0"\t\t# "Zürich"
            [1](b1) \t"S-00000000000000a1"[3]\t\t# lid 2 lmc 0 "enhanced-2 lid 7" lid 49151 12xSDR
            """;

    private Texts() {}

    /** A warning fails the test. */
    static Topology read(String text) throws IOException {
        return read(text.getBytes(UTF_8), warning -> {
            throw new AssertionError(warning);
        });
    }

    static Topology read(byte[] bytes, Consumer<String> warnings) throws IOException {
        return TopologyReader.read("f.topo", new ByteArrayInputStream(bytes), warnings);
    }

    static String write(Topology topology) throws IOException {
        var text = new StringBuilder();
        new TopologyWriter().write(topology, NEW_YEAR, text);
        return text.toString();
    }
}
