package org.madrigal.itests.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.madrigal.itests.peers.Chromium;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;

/** The instance and the browser that the page's tests share. A test repairs what it breaks. */
final class Lab implements AutoCloseable {
    static final String ODD_NAME = "a \"b\" <img src=x> &amp; Zürich 交换";
    static final String LEAF = "0x0000000000000a00";
    static final String HOST = "0x0000000000000b00";

    private static final String SMALL = """
            Switch 4 "S-0000000000000a00" # "%s" base port 0 lid 1 lmc 0
            [1] "H-0000000000000b00"[1](b01) # "left" lid 2 4xHDR
            [2] "H-0000000000000c00"[1](c01) # "right" lid 646 4xHDR

            Ca 1 "H-0000000000000b00" # "left"
            [1](b01) "S-0000000000000a00"[1] # lid 2 lmc 0 "leaf" lid 1 4xHDR

            Ca 1 "H-0000000000000c00" # "right"
            [1](c01) "S-0000000000000a00"[2] # lid 646 lmc 1 "leaf" lid 1 4xHDR
            """.formatted(ODD_NAME);

    final Madrigal madrigal = Madrigal.inNewHome();
    final Page page;

    /** The default subnet: the switch {@link #LEAF}, with the hosts {@code left} and {@code right}. */
    final Fabric small;

    /** See {@link WideTopology}. */
    final Fabric wide;

    /** It has over 5,000 nodes, and is {@link MapIT}'s alone. */
    final Fabric large = new Fabric("sim:fat-tree?k=26");

    final Fabric unmanaged = new Fabric("sim:fat-tree?k=4&sm=none");

    /** No test sweeps it. */
    final Fabric unswept = new Fabric("sim:fat-tree?k=6");

    private final Chromium chromium = new Chromium();

    Lab() throws IOException {
        page = new Page(chromium.driver());
        small = new Fabric("sim:" + Files.writeString(madrigal.folder().resolve("small.topo"), SMALL));
        wide = new Fabric("sim:" + Files.writeString(madrigal.folder().resolve("wide.topo"), WideTopology.text()));
        // Many tests pull the same cables, and one's errors must not be the next one's finding.
        madrigal.configure("org.madrigal.monitor.cfg", "flaps = 1000\nerrors = 1000000000\n");
        madrigal.startWithHttp(small.uri, wide.uri, large.uri, unmanaged.uri, unswept.uri);
        small.run("sim:counter " + LEAF + " 1 PortXmitData --rate 1000000000", "fabric:sweep", "fabric:sweep");
        wide.run("fabric:sweep", "fabric:sweep");
    }

    JsonNode json(String route) throws IOException {
        return new ObjectMapper()
                .readTree(Http.get(madrigal.url("/api/v1/" + route)).body());
    }

    @Override
    public void close() {
        try (madrigal) {
            chromium.close();
        }
    }

    /** One of the instance's subnets. */
    final class Fabric {
        final String uri;

        private Fabric(String uri) {
            this.uri = uri;
        }

        /** Runs console lines on this subnet. */
        String run(String... lines) {
            return madrigal.output(
                    Stream.of(lines).map(line -> line + " -C '" + uri + "'").toArray(String[]::new));
        }

        String parameter() {
            return "subnet=" + URLEncoder.encode(uri, StandardCharsets.UTF_8);
        }

        /** Opens the page with more of an address, such as {@code port=1}, and waits for its map. */
        void open(String... choices) {
            page.open(madrigal.url("/#" + parameter() + "&" + String.join("&", choices)));
            page.shows("#census", "switch");
        }
    }
}
