package com.example.sensor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.api.Request;
import org.madrigal.monitor.Finding;
import org.madrigal.testkit.TestFabric;
import org.madrigal.testkit.subnet.TestSubnet;

class SensorTest {
    @AutoClose
    private final TestSubnet subnet = TestSubnet.open("sim:fat-tree?k=4", new SensorAgent(), new OverheatingCheck());

    private final TestFabric fabric = subnet.fabric();

    @Test
    void aSwitchIsAFindingWhileItIsHot() {
        heat("leaf-01-01", 95);
        assertEquals(List.of("95 °C in the hot aisle"), findings());

        heat("leaf-01-01", -5);
        assertEquals(List.of(), findings());
    }

    @Test
    void theCommandTakesAName() throws InterruptedException {
        heat("leaf-02-01", 61);

        assertEquals("61 °C\n", subnet.console().run(new HottestCommand(), "leaf-02-01"));
    }

    private void heat(String node, int celsius) {
        Temperatures wanted = Temperatures.TYPE
                .zero()
                .with(Temperatures.PLACE, "hot aisle")
                .with(Temperatures.CELSIUS.get(2), celsius);
        fabric.call(Request.set(wanted).to(fabric.lid(node)));
    }

    private List<String> findings() {
        return subnet.sweep().findings().stream().map(Finding::detail).toList();
    }
}
