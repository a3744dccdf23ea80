package org.madrigal.agent.cc.internal;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.madrigal.api.MadPort;
import org.madrigal.api.PortEvent;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.PortListener;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.client.cc.CaCongestionLog;
import org.madrigal.client.cc.CaCongestionSetting;
import org.madrigal.client.cc.CongestionClient;
import org.madrigal.client.cc.CongestionControlTable;
import org.madrigal.client.cc.CongestionInfo;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.client.cc.CongestionLog;
import org.madrigal.client.cc.SwitchCongestionLog;
import org.madrigal.client.cc.SwitchCongestionSetting;
import org.madrigal.client.cc.SwitchPortCongestionSetting;
import org.madrigal.client.cc.Timestamp;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Payload;
import org.madrigal.wire.smp.NodeInfo;
import org.osgi.service.component.annotations.Component;

/** Keeps what a congestion manager sets on the embedded fabric. Nothing there is ever congested, so the logs stay empty. */
@Component
@Serves(name = "cc", ports = "(port.driver=sim)", nonBlocking = true)
public final class CongestionAgent implements MadAgent, PortListener {
    /** 4.096 microseconds times 2 to this power: about a second. */
    private static final int RESPONSE_TIME = 18;

    private static final int TICK_NANOS = 1024;

    private static final ClassPortInfo CLASS_PORT_INFO = CongestionClient.CLASS_PORT_INFO
            .builder()
            .set(ClassPortInfo.BASE_VERSION, 1)
            .set(ClassPortInfo.CLASS_VERSION, CongestionClient.CLASS.madClass().version())
            .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME)
            .build();

    private final FabricRegisters registers = new FabricRegisters();
    private final LongSupplier nanoTime;

    public CongestionAgent() {
        this(System::nanoTime);
    }

    /** With a clock for leases and time stamps. */
    public CongestionAgent(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    @Override
    public Routes routes() {
        Routes routes = Routes.of(CongestionClient.CLASS.madClass())
                .onGet(ClassPortInfo.TYPE, keyed(request -> request.exchange().reply(CLASS_PORT_INFO)))
                .onGet(CongestionInfo.TYPE, keyed(request -> request.exchange().reply(info(request))))
                .onGet(CongestionLog.TYPE, keyed(request -> request.exchange().reply(emptyLog(request))))
                .onGet(
                        Timestamp.TYPE,
                        keyed(request ->
                                request.exchange().reply(Timestamp.TYPE.zero().with(Timestamp.TICKS, ticks()))));
        return routes.and(settable(CongestionKeyInfo.TYPE, CcRequest::keyInfo))
                .and(settable(SwitchCongestionSetting.TYPE, CcRequest::switchSetting))
                .and(settable(SwitchPortCongestionSetting.TYPE, CcRequest::switchPortSetting))
                .and(settable(CaCongestionSetting.TYPE, CcRequest::caSetting))
                .and(settable(CongestionControlTable.TYPE, CcRequest::table));
    }

    /** A fabric that is opened again is a new one. */
    @Override
    public void changed(MadPort port, PortEvent event) {
        if (event == PortEvent.CLOSED) {
            registers.forget(port.uri());
        }
    }

    @Override
    public Optional<Payload> handOver() {
        return Optional.of(registers.save());
    }

    @Override
    public void takeOver(Payload state) {
        registers.restore(state);
    }

    private Routes settable(AttributeType<?> type, Consumer<CcRequest> answer) {
        return Routes.of(type.madClass()).onGet(type, keyed(answer)).onSet(type, keyed(answer));
    }

    private Routes.Handler keyed(Consumer<CcRequest> answer) {
        return exchange -> {
            NodeInfo node = exchange.port().local().orElseThrow().node();
            Registers own = registers.of(exchange.port(), node);
            if (own.key().admits(exchange.request(), nanoTime.getAsLong())) {
                answer.accept(new CcRequest(exchange, node, own));
            }
        };
    }

    private static CongestionInfo info(CcRequest request) {
        return CongestionInfo.TYPE
                .zero()
                .with(CongestionInfo.CONTROL_TABLE_CAP, request.isSwitch() ? 0 : CcRequest.TABLE_BLOCKS);
    }

    private Attribute<?> emptyLog(CcRequest request) {
        return request.isSwitch()
                ? SwitchCongestionLog.TYPE
                        .zero()
                        .with(SwitchCongestionLog.LOG_TYPE, CongestionLog.OF_SWITCH)
                        .with(SwitchCongestionLog.NOW, ticks())
                : CaCongestionLog.TYPE
                        .zero()
                        .with(CaCongestionLog.LOG_TYPE, CongestionLog.OF_CA)
                        .with(CaCongestionLog.NOW, ticks());
    }

    private long ticks() {
        return Math.floorDiv(nanoTime.getAsLong(), TICK_NANOS) & Timestamp.TICKS.max();
    }
}
