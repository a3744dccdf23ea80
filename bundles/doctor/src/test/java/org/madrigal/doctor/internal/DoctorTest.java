package org.madrigal.doctor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.embedded.Madrigal;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.smp.PortInfo;

class DoctorTest {
    private static final String KEY = "0x8badf00d12345678";
    private static final Duration PATIENT = Duration.ofSeconds(30);
    private static final HostChecks.Library PRESENT = Object::new;

    @TempDir
    private Path root;

    @Test
    void aHostWithNoAdapterIsToldSoAndNothingIsTakenForWell() {
        Diagnosis diagnosis = Doctor.examine(root, root, null, PATIENT);

        assertThat(diagnosis.fit()).isFalse();
        assertThat(diagnosis.text())
                .contains("this host has no RDMA device", "modprobe mlx5_ib")
                .containsPattern("skipped +port");
    }

    @Test
    void whatAHostLacksIsNamedStepByStep() throws IOException {
        adapter("Ethernet");
        assertThat(failures(PRESENT)).singleElement().asString().contains("no InfiniBand port", "mlx5_0/1 is Ethernet");
        adapter("InfiniBand");
        assertThat(failures(PRESENT)).singleElement().asString().contains("modprobe ib_umad");
        write("sys/class/infiniband_mad/umad0", Map.of("ibdev", "mlx5_0", "port", "1"));
        assertThat(failures(PRESENT)).singleElement().asString().contains("umad0 of mlx5_0/1 is missing", "container");
        write("dev/infiniband", Map.of("umad0", ""));
        assertThat(failures(PRESENT)).isEmpty();
        assertThat(failures(() -> {
                    throw new IOException("cannot load libibumad.so.3");
                }))
                .singleElement()
                .asString()
                .contains("libibumad3");
    }

    @Test
    void thePortIsTheOneThatTheHomesInstanceHasChosen() throws IOException {
        adapter("InfiniBand");
        write("sys/class/infiniband/mlx5_0/ports/1/gids", Map.of("0", "fe80:0000:0000:0000:0002:c903:007b:78b0"));
        var host = new HostChecks(root);
        host.run(PRESENT, PRESENT);
        assertThat(host.defaultUri(root)).isEqualTo("verbs:");

        write("data/verbs", Map.of("chosen-ports", "version 1\nverbs: 0x0002c903007b78b0 mlx5_3/1 mlx5_3/1"));
        assertThat(host.defaultUri(root)).isEqualTo("verbs:mlx5_0/1");
        write("data/verbs", Map.of("chosen-ports", "version 1\nverbs: 0x0002c903007b78b1 mlx5_3/1 mlx5_3/1"));
        assertThatThrownBy(() -> host.defaultUri(root)).hasMessageContaining("which is absent");
    }

    @Test
    void aSoundFabricPassesEveryCheck() throws IOException {
        Diagnosis diagnosis = Doctor.examine(root, root, "sim:fat-tree?k=4", PATIENT);

        assertThat(diagnosis.checks())
                .allMatch(Result::isOk)
                .map(Result::check)
                .containsExactly("keys", "port", "partition", "smp", "sm", "pm", "sa");
        assertThat(new ObjectMapper()
                        .readTree(diagnosis.json())
                        .at("/checks/4/verdict")
                        .asText())
                .isEqualTo("ok");
    }

    @Test
    void withNoSubnetManagerSmpsWorkAndTheRestIsSkipped() {
        assertThat(Doctor.examine(root, root, "sim:fat-tree?k=4&sm=none", PATIENT)
                        .text())
                .containsPattern("(?s)failed +port .*Start a subnet manager.*ok +smp.*skipped +sa");
    }

    @Test
    void aProtectedSwitchNeedsTheConfiguredKeyWhichIsNotShown() throws IOException {
        try (Madrigal madrigal = Madrigal.open("sim:fat-tree?k=4")) {
            MadPort port = madrigal.port();
            PortInfo info = port.send(
                            Request.get(PortInfo.TYPE).to(DirectedRoute.of(1)).within(PATIENT))
                    .join();
            PortInfo keyed = info.with(PortInfo.STATE, 0)
                    .with(PortInfo.PHYSICAL_STATE, 0)
                    .with(PortInfo.M_KEY, 0x8badf00d12345678L)
                    .with(PortInfo.M_KEY_PROTECT_BITS, 2);
            port.send(Request.set(keyed).to(DirectedRoute.of(1)).within(PATIENT))
                    .join();

            assertThat(new PortChecks(port, new Keys(root), Duration.ofMillis(20)).run())
                    .filteredOn(result -> result.check().equals("smp"))
                    .singleElement()
                    .matches(Result::hasFailed)
                    .asString()
                    .contains(".mKey");
            Files.writeString(root.resolve("org.madrigal.monitor.cfg"), "\ufeff.mKey = " + KEY + " # the site's\r\n");
            List<Result> results = new PortChecks(port, new Keys(root), PATIENT).run();
            assertThat(results).allMatch(Result::isOk);
            assertThat(Diagnosis.of("", List.of(), results).json())
                    .contains("protection level 2")
                    .doesNotContainIgnoringCase(KEY.substring(2));
        }
    }

    @Test
    void aKeyThatIsMistypedFailsAndIsNotQuoted() throws IOException {
        Files.writeString(root.resolve("org.madrigal.client.sa.cfg"), ".saKey = " + KEY + "z");

        assertThat(new Keys(root).check())
                .matches(Result::hasFailed)
                .asString()
                .contains(".saKey")
                .doesNotContain(KEY);
    }

    @ParameterizedTest
    @CsvSource({"monitor, .mkye", "monitor, mKey", "client.sa, .saKye", "keys, guid2mky"})
    void aMisspeltKeyFailsWithItsLine(String file, String name) throws IOException {
        Files.writeString(root.resolve("org.madrigal." + file + ".cfg"), "# keys\n" + name + " = " + KEY);

        assertThat(new Keys(root).check())
                .matches(Result::hasFailed)
                .asString()
                .contains("line 2: unknown key " + name)
                .doesNotContain(KEY);
    }

    @Test
    void theCaseOfAKeyMakesNoDifferenceAndAMissingHomeIsNamed() throws IOException {
        Files.writeString(root.resolve("org.madrigal.monitor.cfg"), ".MKEY = " + KEY);

        assertThat(new Keys(root).check().detail()).contains("has an M_Key");
        assertThat(new Keys(root.resolve("absent")).check().detail()).contains("does not exist");
    }

    private List<Result> failures(HostChecks.Library umad) {
        return new HostChecks(root)
                .run(umad, PRESENT).stream().filter(Result::hasFailed).toList();
    }

    private void adapter(String linkLayer) throws IOException {
        String guid = "0002:c903:007b:78b0";
        write("sys/class/infiniband/mlx5_0", Map.of("node_type", "1: CA", "node_guid", guid, "sys_image_guid", guid));
        write(
                "sys/class/infiniband/mlx5_0/ports/1",
                Map.of(
                        "state",
                        "4: ACTIVE",
                        "phys_state",
                        "5: LinkUp",
                        "lid",
                        "0x7",
                        "lid_mask_count",
                        "0",
                        "sm_lid",
                        "0x1",
                        "cap_mask",
                        "0x0",
                        "link_layer",
                        linkLayer));
    }

    private void write(String folder, Map<String, String> files) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(
                    Files.createDirectories(root.resolve(folder)).resolve(file.getKey()), file.getValue() + "\n");
        }
    }
}
