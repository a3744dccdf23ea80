package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.madrigal.agent.sa.internal.Sa;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.agent.Routes;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.testkit.Deployment;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.smp.Notice;

/** The client on a small fat tree with the SMA and the SA, all on the fabric's clock. The SM starts on the first host. */
final class Rig implements ReportListener, AutoCloseable {
    static final String CLIENT = "host-00007";
    static final String STANDBY = "host-00012";
    static final Gid GROUP = Gid.parse("ff12:601b:ffff::1234");

    final TestFabric fabric;
    final MadPort port;
    final SharedClient shared;
    final BundleClient sa;
    final List<Report> reports = new ArrayList<>();
    final List<MadPort> gaps = new ArrayList<>();

    /** The SA requests that have left the client's node, and when. */
    final List<Mad> sent = new ArrayList<>();

    final List<Duration> sentAt = new ArrayList<>();
    Deployment agent;
    final Deployment events;

    Rig() {
        fabric = TestFabric.open("sim:fat-tree?k=4&node=" + CLIENT, new Sma());
        port = fabric.port();
        agent = fabric.deploy(new Sa());
        shared = new SharedClient(
                fabric.clock(), fabric.clock(), (reporter, properties) -> fabric.deploy(reporter, properties)::close);
        shared.addPort(port);
        shared.addListener(this);
        events = fabric.deploy(shared);
        sa = new BundleClient(shared);
        failOver("host-00001");
        fabric.deploy((Snooper) this::snooped, Map.of(Serves.PORTS, "(port.published=true)"));
    }

    static Query<McMemberRecord> newGroup() {
        return Query.of(McMemberRecord.TYPE)
                .where(McMemberRecord.MGID, GROUP)
                .where(McMemberRecord.Q_KEY, 0x1234)
                .where(McMemberRecord.P_KEY, 0xFFFF)
                .where(McMemberRecord.TRAFFIC_CLASS, 0)
                .where(McMemberRecord.SL, 0)
                .where(McMemberRecord.FLOW_LABEL, 0);
    }

    void failOver(String node) {
        port.hardware(ManagedSubnet.class)
                .orElseThrow()
                .failOver(fabric.control().find(node));
        fabric.settle();
    }

    void plug(String host, boolean plugged) {
        fabric.control().plug(fabric.control().find(host), 1, plugged);
        fabric.advance(Duration.ofSeconds(5));
    }

    <A extends Attribute<A>> Hold<A> granted(Hold<A> hold) {
        fabric.await(hold.granted());
        return hold;
    }

    /** What the SA has, as a trusted caller sees it. */
    <A extends Attribute<A>> List<A> stored(AttributeType<A> type) {
        return fabric.await(sa.table(port, Query.of(type).key(1))).records();
    }

    List<Integer> joinStates() {
        return stored(McMemberRecord.TYPE).stream()
                .map(member -> member.get(McMemberRecord.JOIN_STATE))
                .toList();
    }

    List<Integer> traps() {
        return reports.stream()
                .map(report -> report.get(Report.NOTICE).get(Notice.TRAP_NUMBER))
                .toList();
    }

    /** Answers in place of the SA. */
    Deployment script(Method method, Routes.Handler handler) {
        return fabric.deploy((MadAgent) () -> Routes.of(MadClass.SA).on(method, handler), Map.of("service.ranking", 1));
    }

    private void snooped(Snooper.Packet packet) {
        Mad mad = packet.mad();
        if (packet.isOutbound() && mad.madClass().equals(MadClass.SA) && !mad.isResponse() && !mad.isRmpp()) {
            sent.add(mad);
            sentAt.add(fabric.elapsed());
        }
    }

    @Override
    public void reported(MadPort at, Report report) {
        reports.add(report);
    }

    @Override
    public void missed(MadPort at) {
        gaps.add(at);
    }

    @Override
    public void close() {
        fabric.close();
    }
}
