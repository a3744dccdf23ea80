package org.madrigal.driver.verbs.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.internal.hardware.Adapter;
import org.madrigal.driver.verbs.internal.host.ChosenPorts;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.host.SelectedPort;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;

class SelectedPortTest {
    private static final String SM_DISABLED = "0xa751ec48";

    private FakeSysfs host;

    @BeforeEach
    void emptyHost(@TempDir Path root) {
        host = new FakeSysfs(root);
    }

    private SelectedPort choose(String path) throws IOException {
        return new ChosenPorts(null).select(path, host.sysfs());
    }

    @Test
    void theFirstActiveInfiniBandPortIsChosenPastRoceAndDownPorts() throws IOException {
        host.port("mlx5_0/1", 1).set("mlx5_0/1", "link_layer", "Ethernet");
        host.port("mlx5_1/1", 2)
                .set("mlx5_1/1", "state", "1: DOWN")
                .port("mlx5_1/2", 3)
                .port("mlx5_2/1", 4);

        var port = new PortName("mlx5_1", 2);
        assertThat(choose("")).isEqualTo(new SelectedPort(port, port, List.of(), false, false));
        assertThat(choose("mlx5_1").gsi()).hasToString("mlx5_1/2");
    }

    @Test
    void aNamedPortIsTakenThoughItIsDownOrRoce() throws IOException {
        host.port("mlx5_0/1", 1).set("mlx5_0/1", "link_layer", "Ethernet");
        host.port("mlx5_1/1", 2).set("mlx5_1/1", "state", "1: DOWN").broken("mlx5_1/1", "rate");

        assertThat(choose("mlx5_0/1").isRoce()).isTrue();
        assertThat(choose("mlx5_1/1").gsi()).hasToString("mlx5_1/1");
        assertThatThrownBy(() -> choose(""))
                .hasMessageContaining("no InfiniBand port is active")
                .hasMessageEndingWith("mlx5_0/1 (Ethernet, active); mlx5_1/1 (InfiniBand, down)");
    }

    @Test
    void namesAreExactAndDevicesAreNotCounted() throws IOException {
        IntStream.range(0, 100).forEach(i -> host.port("abc_" + i + "/1", i + 1));

        assertThat(choose("abc_11/1").gsi()).hasToString("abc_11/1");
        assertThat(choose("abc_99").gsi()).hasToString("abc_99/1");
        assertThatThrownBy(() -> choose("abc_111")).hasMessageStartingWith("there is no port abc_111.");
        assertThatThrownBy(() -> choose("abc_1/2")).hasMessageStartingWith("there is no port abc_1/2.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mlx5_0/", "/1", "mlx5_0/one", "mlx5_0/1/2", "mlx5_0 1"})
    void whatIsNoPortNameIsRefusedForGood(String path) {
        assertThatThrownBy(() -> choose(path))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(path);
    }

    @Test
    void oddDevicesAndPortsHideNoOthers() throws IOException {
        host.port("a/1", 1).broken("a", "node_guid");
        host.port("b/1", 2).set("b", "node_guid", "0000:0000:0000:0000");
        host.port("c/1", 3).set("c/1", "lid", "N/A");
        host.port("d/1", 4).broken("d/1", "state").port("d/2", 5);
        List<String> skipped = new ArrayList<>();

        assertThat(choose("").gsi()).hasToString("d/2");
        assertThat(host.sysfs().adapters(skipped::add))
                .extracting(Adapter::name)
                .containsExactly("b", "c", "d");
        assertThat(skipped)
                .satisfiesExactly(
                        a -> assertThat(a).startsWith("a cannot be read").contains("node_guid"),
                        c -> assertThat(c).startsWith("c/1 cannot be read").endsWith("lid holds 'N/A'"),
                        d -> assertThat(d).startsWith("d/1 cannot be read").contains("state"));
    }

    @Test
    void aPortOfSeveralPlanesHasItsSmiOnAnotherDevice() throws IOException {
        host.port("mlx5_0/1", 7).set("mlx5_0/1", "cap_mask", SM_DISABLED).port("mlx5_1/1", 8);
        IntStream.rangeClosed(1, 4).forEach(plane -> host.port("smi1/" + plane, 7));
        host.set("smi1/1", "state", "1: DOWN");
        var gsi = new PortName("mlx5_0", 1);

        assertThat(choose(""))
                .isEqualTo(new SelectedPort(gsi, plane(2), List.of(plane(1), plane(3), plane(4)), false, false));
        assertThat(choose("smi1/4"))
                .isEqualTo(new SelectedPort(gsi, plane(4), List.of(plane(1), plane(2), plane(3)), false, false));
        assertThat(choose("mlx5_1").smi()).hasToString("mlx5_1/1");
    }

    private static PortName plane(int number) {
        return new PortName("smi1", number);
    }

    @Test
    void aVirtualFunctionIsChosenOnlyWhereNoActivePortTakesSmps() throws IOException {
        host.port("mlx5_10/1", 1).set("mlx5_10/1", "cap_mask", SM_DISABLED).port("mlx5_2/1", 2);
        assertThat(choose("").gsi()).hasToString("mlx5_2/1");

        host.set("mlx5_2/1", "state", "1: DOWN");
        assertThat(choose("").gsi()).hasToString("mlx5_10/1");
    }

    @Test
    void aSwitchIsItsPortZeroWhateverThatSays() throws IOException {
        host.port("switch0/0", 1).set("switch0", "node_type", "2: switch").set("switch0/0", "state", "1: DOWN");

        assertThat(choose("").gsi()).hasToString("switch0/0");
    }

    @Test
    void aHostWithNoDeviceIsToldWhatToLoad() {
        assertThatThrownBy(() -> choose(""))
                .hasMessageContaining("no RDMA device")
                .hasMessageContaining("modprobe");
    }

    @Test
    void infiniBandNeedsALidAndRoceAGid() throws IOException {
        host.port("ib/1", 1).port("roce/1", 2).set("roce/1", "link_layer", "Ethernet");
        Address byLid = Address.gsi(Lid.of(5));
        Address byGid = Address.gsi(Gid.parse("fe80::1"));

        assertThat(choose("ib").addressError(byLid)).isEmpty();
        assertThat(choose("ib").addressError(byGid.withLid(Lid.of(5)))).isEmpty();
        assertThat(choose("ib").addressError(byGid).orElseThrow()).hasMessageContaining("needs a LID");
        assertThat(choose("roce").addressError(byGid)).isEmpty();
        assertThat(choose("roce").addressError(byLid).orElseThrow()).hasMessageContaining("by GID");
    }
}
