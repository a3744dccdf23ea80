package org.madrigal.itests.mellanox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.Mstflint;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** Stock vendstat, a program on libmtcr and mstreg read the simulated devices through the gateway. */
class VendorToolsIT {
    private static final String SWITCH = "leaf-01-01";
    private static final String DEVICE = "lid-3";
    private static final String KEY = "5ec2e75ec2e7";

    private static Madrigal madrigal;
    private static Attached attached;
    private static String reader;

    @BeforeAll
    static void start() throws IOException {
        madrigal = Madrigal.inNewHome().start("sim:fat-tree?k=4");
        attached = Attached.to(madrigal);
        reader = Mstflint.compile("read-register.c");
        madrigal.output(
                "sim:heat leaf-01-01 71.5",
                "sim:cable leaf-01-01 1 MT2204FT01234",
                "sim:laser leaf-01-01 1 -3 --lane 1",
                "sim:ber leaf-01-01 1 2e-6 --effective 3e-5 --raw 4e-4");
    }

    @AfterAll
    static void stop() {
        if (madrigal != null) {
            madrigal.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"vendstat -N", "vendstat -N 2", "vendstat -N 3", "vendstat -N -G 0x0200000000000030"})
    void vendstatPrintsTheSame(String line) {
        assertThat(steady(madrigal.output(line)))
                .isEqualTo(steady(attached.output(line)))
                .containsPattern("fw_version:  2[07]\\.\\d+\\.10");
    }

    @Test
    void vendstatPrintsTheSameOfADeviceThatItDoesNotKnow() {
        try (Madrigal ndr = Madrigal.inNewHome().start("sim:" + Folders.shared("topologies/dgx-ndr-622.topo"))) {
            assertThat(steady(ndr.output("vendstat -N")))
                    .isEqualTo(steady(Attached.to(ndr).output("vendstat -N")))
                    .contains("00.00.00");
        }
    }

    /** The offsets are the table's, and the way to a port is that of mstlink: through its local number. */
    @ParameterizedTest
    @ValueSource(strings = {"auto", "gmp"})
    void libmtcrReadsWhatTheConsoleShows(String way) throws IOException {
        JsonNode inventory = json("fabric:inventory " + SWITCH);
        JsonNode device = inventory.path("devices").get(0);
        JsonNode end = json("fabric:links -n 1 --seconds 0.5 " + SWITCH)
                .get(0)
                .path("ends")
                .get(0);
        List<ByteBuffer> read = read(
                way,
                "9021:128:",
                "9020:160:",
                "900a:32:",
                "500a:16:0004",
                "5031:256:0004000020000003",
                "5008:256:00040016");

        assertThat(text(read.get(0), 0, 24))
                .isEqualTo(device.path("serialNumber").asText());
        assertThat(text(read.get(0), 0x40, 64)).isEqualTo(device.path("model").asText());
        assertThat("%d.%d.%04d"
                        .formatted(
                                read.get(1).getInt(0x44),
                                read.get(1).getInt(0x48),
                                read.get(1).getInt(0x4C)))
                .isEqualTo(device.path("firmware").asText());
        assertThat(read.get(2).getShort(6) / 8.0)
                .isEqualTo(device.path("temperatureCelsius").asDouble())
                .isEqualTo(71.5);
        assertThat(read.get(3).getInt(0) & 0x3FF)
                .isEqualTo(end.path("port").path("port").asInt())
                .isEqualTo(1);

        ByteBuffer module = read.get(4).position(8).slice();
        assertThat(text(module, 0x3C, 16))
                .isEqualTo(inventory.path("cables").get(0).path("serialNumber").asText())
                .isEqualTo("MT2204FT01234");
        assertThat(module.getShort(0x4C) / 256.0)
                .isEqualTo(end.path("temperatureCelsius").asDouble());
        assertThat(10 * Math.log10(module.getShort(0x62) / 1000.0))
                .isCloseTo(end.path("transmitPowerDbm").get(1).asDouble(), within(0.01))
                .isCloseTo(-3, within(0.01));

        ByteBuffer before = read.get(5).position(8).slice();
        ByteBuffer after = read(way, "5008:256:00040016").get(0).position(8).slice();
        IntToDoubleFunction rate =
                at -> (double) (after.getLong(at) - before.getLong(at)) / (after.getLong(8) - before.getLong(8));
        assertThat(rate.applyAsDouble(0x10))
                .isCloseTo(end.path("symbol").path("rate").asDouble(), withinPercentage(2));
        assertThat(rate.applyAsDouble(0x7C))
                .isCloseTo(end.path("effective").path("rate").asDouble(), withinPercentage(2));
        assertThat(IntStream.range(0, 8)
                        .mapToDouble(lane -> rate.applyAsDouble(0x20 + 8 * lane))
                        .sum())
                .isCloseTo(end.path("raw").path("rate").asDouble(), withinPercentage(2));
    }

    @Test
    void ourRequestsEqualTheirsOnTheWire() throws Exception {
        // A register that is kept is read again once the firmware has changed.
        madrigal.output(
                "fabric:inventory " + SWITCH,
                "sim:firmware leaf-01-01 27.2012.1011",
                "mad:capture ours.pcap",
                "fabric:inventory " + SWITCH,
                "mad:capture --stop ours.pcap",
                "sim:firmware leaf-01-01 --clear");
        Set<String> ours = requests("ours.pcap");

        List<String> queries = new ArrayList<>(
                List.of("9021:128:", "9009:16:", "900a:32:", "900a:32:00000001", "9001:8:", "9007:12:", "900d:160:"));
        IntStream.rangeClosed(1, 6).forEach(fan -> queries.add("9003:8:0" + fan));
        for (int local = 1; local <= 4; local++) {
            for (String query : List.of(
                    "500a:16:000#",
                    "5002:64:000#",
                    "5008:256:000#0016",
                    "5031:256:000#000020000003",
                    "5031:256:000#000000000006")) {
                queries.add(query.replace("#", "" + local));
            }
        }
        madrigal.output("mad:capture theirs.pcap");
        read("gmp", queries.toArray(String[]::new));
        madrigal.output("mad:capture --stop theirs.pcap");

        assertThat(ours).hasSize(queries.size() + 1).isSubsetOf(requests("theirs.pcap"));
    }

    @Test
    void mstregDecodesOurRegistersByItsOwnTableAndCannotWriteThem() throws IOException {
        assertThat(mstreg("MTMP", "--get", "--indexes", "sensor_index=0,slot_index=0,asic_index=0,ig=0,i=0")
                        .successfulOutput())
                .containsPattern("\ntemperature +\\| 0x0000023c")
                .containsPattern("temperature_threshold_hi +\\| 0x00000348");
        assertThat(mstreg("MFCR", "--get").successfulOutput()).containsPattern("tacho_active +\\| 0x0000007e");
        assertThat(mstreg("MFCR", "--set", "pwm_frequency=1", "--yes").status()).isNotZero();
    }

    @Test
    void theKeyReachesNoCaptureOrLog() throws IOException {
        madrigal.output("sim:vskey host-00016 --vs_key 0x" + KEY, "mad:capture key.pcap");
        assertThat(madrigal.exec("vendstat -N -t 50 host-00016").status()).isNotZero();
        assertThat(madrigal.output("vendstat -N host-00016 --vs_key 0x" + KEY)).contains("fw_version");

        madrigal.output("config:property-set -p org.madrigal.mellanox .vsKey 0x" + KEY);
        await().atMost(Child.PATIENCE)
                .until(() -> madrigal.exec("vendstat -N host-00016").status() == 0);
        assertThat(madrigal.output("fabric:inventory host-00016")).doesNotContain("unread");
        madrigal.output("mad:capture --stop key.pcap");

        assertThat(HexFormat.of().formatHex(Files.readAllBytes(madrigal.folder().resolve("key.pcap"))))
                .contains("010a0101")
                .doesNotContain(KEY);
        assertThat(madrigal.log() + madrigal.output("config:list")).doesNotContain(KEY);
    }

    /** Each Get of class 0x0A to the switch, without its transaction ID. */
    private static Set<String> requests(String capture) throws IOException {
        String packets =
                HexFormat.of().formatHex(Files.readAllBytes(madrigal.folder().resolve(capture)));
        // The destination LID is the second pair of bytes in the 28 bytes of headers before the MAD.
        return Pattern.compile("0003.{48}(010a01010{8}).{16}(.{480})")
                .matcher(packets)
                .results()
                .map(mad -> mad.group(1) + mad.group(2))
                .collect(Collectors.toSet());
    }

    private static Outcome mstreg(String register, String... arguments) throws IOException {
        return run(
                "usr/bin/mstreg",
                Stream.concat(
                        Stream.of(
                                "-d",
                                DEVICE,
                                "--adb_file",
                                Mstflint.table("switch").toString(),
                                "--reg_name",
                                register),
                        Stream.of(arguments)));
    }

    private static List<ByteBuffer> read(String way, String... queries) throws IOException {
        return run(reader, Stream.concat(Stream.of(DEVICE, way), Stream.of(queries)))
                .successfulOutput()
                .lines()
                .map(line -> ByteBuffer.wrap(HexFormat.of().parseHex(line)))
                .toList();
    }

    private static Outcome run(String program, Stream<String> arguments) throws IOException {
        ProcessBuilder command = attached.command(
                Stream.concat(Mstflint.program(program).stream(), arguments).toArray(String[]::new));
        command.environment().put("MTCR_IB_TIMEOUT", Attached.TIMEOUT_MILLIS);
        return Child.run(command);
    }

    private static JsonNode json(String line) throws IOException {
        return new ObjectMapper().readTree(madrigal.output(line + " --json"));
    }

    private static String text(ByteBuffer register, int offset, int length) {
        return StandardCharsets.US_ASCII
                .decode(register.slice(offset, length))
                .toString()
                .trim();
    }

    /** The uptime's last digits move on between two calls. */
    private static String steady(String vendstat) {
        return vendstat.replaceFirst("(hw_uptime: +0x\\w{4})\\w{4}", "$1");
    }
}
