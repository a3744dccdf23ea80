package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.IbLab.DEVICE;
import static org.madrigal.itests.kernel.IbLab.FAR;
import static org.madrigal.itests.kernel.IbLab.FAT_TREE;
import static org.madrigal.itests.kernel.IbLab.GUEST;

import org.junit.jupiter.api.Test;
import org.madrigal.wire.pm.Counter;

/** Discovery, counters and routes on the kernel's QP0 and QP1, beside the stock tools. */
@InGuest
class KernelIbToolsIT {
    /** From the guest through its leaf, a spine and a core, down to host-00016. */
    private static final String ROUTE_TO_FAR = "0,1,3,3,4,2,2";

    @Test
    void discoveryFindsWhatTheStockToolFinds(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE);
        var tools = new StockTools(lab, lab.open("verbs:"));

        assertThat(tools.agreeOn("ibnetdiscover").lines().filter(line -> line.startsWith("vendid=")))
                .hasSize(36);
        assertThat(lab.fabric.drops()).isEmpty();
    }

    @Test
    void aNodeGivesTheSameAnswersByLidAndByDirectedRoute(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE);
        var tools = new StockTools(lab, lab.open("verbs:"));

        String far = tools.agreeOn("smpquery portinfo " + lab.lid(FAR) + " 1");
        String own = tools.agreeOn("smpquery nodeinfo " + lab.lid(GUEST));

        assertThat(body(tools.agreeOn("smpquery -D portinfo " + ROUTE_TO_FAR + " 1")))
                .isEqualTo(body(far));
        assertThat(body(tools.agreeOn("smpquery -D nodeinfo 0"))).isEqualTo(body(own));
    }

    @Test
    void countersAreThoseOfTheStockToolAndAClearReachesThem(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE);
        var tools = new StockTools(lab, lab.open("verbs:"));
        // No query crosses this port, so its counters stand still.
        String idle = lab.lid("leaf-04-02") + " 1";
        lab.fabric.setCounter("leaf-04-02", 1, Counter.SYMBOL_ERRORS, 77);
        lab.fabric.setCounter("leaf-04-02", 1, Counter.XMIT_DATA, 1L << 40);
        lab.fabric.setCounter(GUEST, 1, Counter.SYMBOL_ERRORS, 5);

        assertThat(tools.agreeOn("perfquery " + idle)).containsPattern("SymbolErrorCounter:\\.+77\n");
        assertThat(tools.agreeOn("perfquery -x " + idle)).containsPattern("PortXmitData:\\.+1099511627776\n");
        assertThat(tools.ours("perfquery")).containsPattern("SymbolErrorCounter:\\.+5\n");
        assertThat(lab.run("cat /sys/class/infiniband/" + DEVICE + "/ports/1/counters/symbol_error"))
                .isEqualTo("5\n");
        tools.ours("perfquery -R " + idle);
        assertThat(tools.stock("perfquery " + idle)).containsPattern("SymbolErrorCounter:\\.+0\n");
    }

    @Test
    void routesAreThoseOfTheStockToolsByLidAndByDirectedRoute(IbLab lab) throws InterruptedException {
        lab.join(FAT_TREE);
        var tools = new StockTools(lab, lab.open("verbs:"));

        String table = tools.agreeOn("ibroute " + lab.lid("leaf-01-02"));

        assertThat(table).contains("36 valid lids");
        assertThat(body(tools.agreeOn("ibroute -D 0,1"))).isEqualTo(body(table));
        assertThat(tools.agreeOn("ibtracert " + lab.lid(GUEST) + " " + lab.lid(FAR)))
                .contains("core-", FAR);
    }

    @Test
    void eachPortOfAnAdapterSeesItsOwnSwitch(IbLab lab) throws InterruptedException {
        lab.fabric.open(IbLab.TWO_RAILS);
        lab.fabric.addAdapter(DEVICE, "guest");

        assertThat(new StockTools(lab, lab.open("verbs:vhca0/1")).agreeOn("ibnetdiscover"))
                .contains("rail-1")
                .doesNotContain("rail-2");
        assertThat(new StockTools(lab, lab.open("verbs:vhca0/2")).agreeOn("ibnetdiscover"))
                .contains("rail-2")
                .doesNotContain("rail-1");
    }

    /** Without the heading, which names the address. */
    private static String body(String output) {
        return output.substring(output.indexOf('\n'));
    }
}
