package org.madrigal.fuzz;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.api.agent.Serves;
import org.madrigal.api.agent.Snooper;
import org.madrigal.testkit.TestFabric;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.ServiceRecord;
import org.madrigal.wire.smp.Notice;

/** Valid conversations, for the most part recorded as they arrive at the two ports that are fuzzed. */
final class PacketSeeds {
    private static final String HOST = "host-00001";
    private static final String LEAF = "leaf-01-01";

    private final TestFabric fabric;
    private final MadPort peer;
    private final List<Step> heard = new ArrayList<>();
    private final List<byte[]> seeds = new ArrayList<>();

    private PacketSeeds(TestFabric fabric) {
        this.fabric = fabric;
        peer = fabric.port("host-00002");
    }

    static List<byte[]> record() {
        try (TestFabric fabric = PacketTarget.open()) {
            var recorder = new PacketSeeds(fabric);
            fabric.deploy(
                    (Snooper) recorder::hear,
                    Map.of(Serves.PORTS, "(|(node.name=" + HOST + ")(node.name=" + LEAF + "))"));
            AttributeTypes.ALL.forEach(recorder::attribute);
            recorder.registrations();
            recorder.others();
            recorder.responses();
            return recorder.seeds;
        }
    }

    private void attribute(AttributeType<?> type) {
        Mad get = Mad.builder(type.madClass(), Method.GET, type.id()).build();
        if (type.madClass().equals(MadClass.SA)) {
            send(Mad.builder(MadClass.SA, Method.GET_TABLE, type.id()).build(), fabric.lid(HOST));
            keep();
            return;
        }
        for (String node : List.of(HOST, LEAF)) {
            Mad answer = send(get, fabric.lid(node));
            if (answer.status().isOk()) {
                Mad set = Mad.builder(type.madClass(), Method.SET, type.id())
                        .data(answer.data())
                        .build();
                heard.add(Step.of(node.equals(LEAF) ? Step.AT_SWITCH : 0, set));
            }
            keep();
        }
    }

    private void registrations() {
        Gid own = peer.local().orElseThrow().gid();
        Query<ServiceRecord> service =
                Query.of(ServiceRecord.TYPE).where(ServiceRecord.ID, 1).where(ServiceRecord.GID, own);
        Query<McMemberRecord> group = Query.of(McMemberRecord.TYPE)
                .where(McMemberRecord.MGID, Gid.ZERO)
                .where(McMemberRecord.PORT_GID, own)
                .where(McMemberRecord.JOIN_STATE, 1)
                .where(McMemberRecord.Q_KEY, 1)
                .where(McMemberRecord.P_KEY, 0xFFFF)
                .where(McMemberRecord.TRAFFIC_CLASS, 0)
                .where(McMemberRecord.SL, 0)
                .where(McMemberRecord.FLOW_LABEL, 0);
        send(Request.set(InformInfo.allTraps()).mad(), fabric.lid(HOST));
        Mad joined = send(group.toMad(Method.SET), fabric.lid(HOST));
        Gid made = McMemberRecord.TYPE.decode(joined.data()).get(McMemberRecord.MGID);
        send(group.where(McMemberRecord.MGID, made).toMad(Method.DELETE), fabric.lid(HOST));
        send(
                Request.of(Method.TRAP, Notice.linkChange(fabric.lid(LEAF)))
                        .to(Lid.of(1))
                        .mad(),
                fabric.lid(HOST));
        keep();
        Stream.of(Method.SET, Method.GET, Method.DELETE)
                .forEach(method -> send(service.toMad(method), fabric.lid(HOST)));
        keep();

        Query<MultiPathRecord> paths = Query.of(MultiPathRecord.TYPE)
                .where(MultiPathRecord.SGID_COUNT, 1)
                .where(MultiPathRecord.DGID_COUNT, 1);
        var gid = Payload.wrap(ByteBuffer.allocate(16)
                .putLong(own.prefix())
                .putLong(own.interfaceId())
                .array());
        Payload data = Payload.join(List.of(paths.values().toPayload(), gid, gid));
        send(paths.toMad(Method.GET_MULTI).toBuilder().rmpp(true).data(data).build(), fabric.lid(HOST));
        keep();
    }

    private void others() {
        for (Mad request : List.of(
                Mad.builder(MadClass.vendor(0x32, 0x001405), Method.GET, 0).build(),
                Mad.builder(PacketTarget.REDIRECTED, Method.GET, 1).build(),
                PacketTarget.longSet())) {
            send(request, fabric.lid(HOST));
            keep();
        }
        send(PacketTarget.REQUESTS.get(1).mad(), DirectedRoute.of(1, 2, 2, 1, 1, 1));
        keep();
    }

    /** For each of the host's requests: a real node's answer, and the same after Busy and each kind of redirect. */
    private void responses() {
        ClassPortInfo elsewhere = ClassPortInfo.TYPE.zero().with(ClassPortInfo.REDIRECT_QP, 9);
        for (int ask = 1; ask <= PacketTarget.REQUESTS.size(); ask++) {
            Mad request = PacketTarget.REQUESTS.get(ask - 1).mad();
            Lid server = fabric.lid(request.madClass().equals(MadClass.SA) ? HOST : "host-00002");
            fabric.await(
                    fabric.port().send(Request.of(request).to(request.isDirected() ? DirectedRoute.of(1) : server)));
            List<Step> answer = heard.stream()
                    .filter(step -> !step.has(Step.AT_SWITCH))
                    .map(step -> Step.of(Step.ANSWERS | Step.FROM_NOWHERE, step.mad()))
                    .toList();
            heard.clear();
            List<Mad> detours = new ArrayList<>(List.of(
                    answer.get(0).mad(), request.response().status(Status.BUSY).build()));
            if (!request.madClass().isSmp()) {
                Stream.of(
                                elsewhere,
                                elsewhere.with(
                                        ClassPortInfo.REDIRECT_GID,
                                        peer.local().orElseThrow().gid()))
                        .forEach(info -> detours.add(request.response()
                                .status(Status.REDIRECT)
                                .data(info)
                                .build()));
            }
            for (Mad first : detours) {
                heard.add(Step.of(Step.ANSWERS | Step.FROM_NOWHERE, first).asking(ask));
                heard.addAll(answer);
                keep();
            }
        }
    }

    private Mad send(Mad request, Destination to) {
        return fabric.await(peer.send(Request.of(request).to(to))).mad();
    }

    private void hear(Snooper.Packet packet) {
        if (!packet.isOutbound()) {
            boolean atSwitch = packet.local().nodeName().equals(LEAF);
            heard.add(Step.of((atSwitch ? Step.AT_SWITCH : 0) | Step.FROM_NOWHERE, packet.mad()));
        }
    }

    private void keep() {
        seeds.add(Step.encode(heard));
        heard.clear();
    }
}
