package org.madrigal.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.client.pm.NodeCounters;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.madrigal.wire.pm.Counter;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.smp.NodeInfo;

@Timeout(60)
class MadrigalTest {
    private static final MadClass ECHO = MadClass.vendor(0x34, 0x02CAFE);
    private static final Lid REMOTE = Lid.of(9);

    @AutoClose
    private final Madrigal madrigal = Madrigal.open("sim:fat-tree?k=4");

    MadrigalTest() throws IOException {}

    @Test
    void theSmaThePmaAndTheSaAnswerTheirClients() {
        MadPort port = madrigal.port();

        NodeInfo node = port.send(Request.get(NodeInfo.TYPE).to(REMOTE)).join();
        NodeCounters counters =
                madrigal.performance().open(port, Address.gsi(REMOTE)).join();
        PathRecord path =
                madrigal.sa().path(port, node.get(NodeInfo.PORT_GUID)).join().orElseThrow();

        assertThat(counters.read(1).join()).containsKey(Counter.SYMBOL_ERRORS);
        assertThat(path.get(PathRecord.DLID)).isEqualTo(REMOTE);
    }

    @Test
    void anAgentAnswersByRmppUntilItIsWithdrawn() {
        MadAgent echo = () -> Routes.of(ECHO)
                .onSet(0x10, exchange -> exchange.reply(exchange.request().data()));
        Payload data = Payload.wrap(new byte[30_000]);
        var request = Request.of(Mad.builder(ECHO, Method.SET, 0x10)
                        .rmpp(true)
                        .data(data)
                        .build())
                .to(REMOTE);

        Madrigal.Deployment deployment = madrigal.deploy(echo, Map.of(Serves.AWAIT_SUCCESSOR, false));
        assertThat(madrigal.port().send(request).join().mad().data()).isEqualTo(data);

        deployment.close();
        assertThat(madrigal.port().send(request).join().mad().status()).isEqualTo(Status.UNSUPPORTED_ATTRIBUTE);
    }

    @Test
    void aReportListenerHearsOfAPulledCable() {
        var heard = new CompletableFuture<Object>();
        madrigal.deploy((ReportListener) (port, report) -> heard.complete(report));
        Hold<InformInfo> subscription = madrigal.sa().subscribe(madrigal.port(), InformInfo.trap(65));
        subscription.granted().join();

        FabricControl control = madrigal.port().hardware(FabricControl.class).orElseThrow();
        control.plug(control.find("host-00016"), 1, false);

        assertThat(heard).succeedsWithin(Duration.ofMinutes(1));
    }

    @Test
    void closingFailsLaterRequestsAndDeployments() {
        madrigal.close();

        assertThatThrownBy(madrigal.port().send(Request.get(NodeInfo.TYPE).to(REMOTE))::join)
                .hasMessageContaining("it was closed");
        assertThatThrownBy(() -> madrigal.deploy((Snooper) packet -> {})).hasMessage("sim:fat-tree?k=4 is closed");
    }

    @Test
    void anUnknownSchemeIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> Madrigal.open("verb:"))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("cannot open 'verb:'", "ibsim: sim: verbs:");
    }
}
