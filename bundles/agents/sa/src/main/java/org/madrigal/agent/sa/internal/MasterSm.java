package org.madrigal.agent.sa.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Exchange;
import org.madrigal.api.internal.hardware.ManagedSubnet;
import org.madrigal.api.internal.hardware.NodeHardware;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.sa.GuidInfoRecord;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.LinearForwardingRecord;
import org.madrigal.wire.sa.LinkRecord;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.MulticastForwardingRecord;
import org.madrigal.wire.sa.NodeRecord;
import org.madrigal.wire.sa.PKeyRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.PortInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.sa.ServiceRecord;
import org.madrigal.wire.sa.SlToVlRecord;
import org.madrigal.wire.sa.SmInfoRecord;
import org.madrigal.wire.sa.SwitchInfoRecord;
import org.madrigal.wire.sa.VlArbitrationRecord;
import org.madrigal.wire.smp.Notice;
import org.madrigal.wire.smp.SmInfo;

/** The state of one master SM and its SA, from its start to the next failover. This object's lock guards it. */
final class MasterSm {
    private final MadPort port;
    private final ManagedSubnet subnet;
    private final NodeHardware smPort;
    private final int generation;
    private final Subscriptions subscriptions;
    private final MulticastGroups groups;
    private final Services services;
    private Sweep sweep;
    private int activity;

    MasterSm(MadPort port) {
        this.port = port;
        subnet = port.hardware(ManagedSubnet.class).orElseThrow();
        smPort = port.hardware(NodeHardware.class).orElseThrow();
        generation = subnet.generation();
        sweep = new Sweep(subnet, smPort);
        subscriptions = new Subscriptions(port, new EndPort(smPort));
        groups = new MulticastGroups(subscriptions);
        services = new Services(subnet.nanoTime());
    }

    static boolean managesAt(MadPort port) {
        Optional<NodeHardware> manager = port.hardware(ManagedSubnet.class).flatMap(ManagedSubnet::manager);
        return manager.isPresent() && manager.equals(port.hardware(NodeHardware.class));
    }

    boolean runsOn(MadPort other) {
        return port.equals(other)
                && subnet.generation() == generation
                && other.hardware(NodeHardware.class).equals(Optional.of(smPort));
    }

    synchronized void administer(Exchange exchange, boolean trusted) {
        activity++;
        sweep();
        Optional<EndPort> caller = sweep.port(exchange.received().source().lid());
        if (caller.isEmpty()) {
            return;
        }
        var request = new SaRequest(exchange, caller.get(), trusted);
        try {
            dispatch(request);
        } catch (SaStatusException refusal) {
            request.refuse(refusal.status());
        }
    }

    synchronized void describe(Exchange exchange) {
        activity++;
        exchange.reply(info());
    }

    synchronized void trap(Exchange exchange) {
        activity++;
        Notice notice = exchange.argument(Notice.TYPE);
        exchange.reply(notice);
        sweep();
        sweep.port(notice.get(Notice.ISSUER_LID)).ifPresent(issuer -> subscriptions.pass(notice, issuer));
    }

    /** Sweeps again if the fabric has changed, and reports the ports that have appeared or disappeared. */
    synchronized void sweep() {
        if (sweep.isCurrent()) {
            return;
        }
        Sweep before = sweep;
        sweep = new Sweep(subnet, smPort);
        for (EndPort gone : before.missingFrom(sweep)) {
            groups.drop(gone);
            subscriptions.drop(gone);
            subscriptions.announce(Report.GidChange.OUT_OF_SERVICE, gone.gid());
        }
        for (EndPort come : sweep.missingFrom(before)) {
            subscriptions.announce(Report.GidChange.IN_SERVICE, come.gid());
            subnet.askToReregister(come.node());
        }
    }

    synchronized void requestReregistration() {
        if (subnet.generation() == generation && subnet.manager().isPresent()) {
            sweep.ports().forEach(client -> subnet.askToReregister(client.node()));
        }
    }

    private void dispatch(SaRequest request) {
        if (request.is(Method.GET, ClassPortInfo.TYPE)) {
            request.answer(Capabilities.CLASS_PORT_INFO);
        } else if (request.is(Method.GET_MULTI, MultiPathRecord.TYPE)) {
            new PathFinder(sweep, groups).answerMulti(request);
        } else if (request.is(Method.SET, InformInfo.TYPE)) {
            subscriptions.set(request);
        } else if (request.is(Method.SET, McMemberRecord.TYPE)) {
            groups.join(request, sweep);
        } else if (request.is(Method.DELETE, McMemberRecord.TYPE)) {
            groups.leave(request);
        } else if (request.is(Method.SET, ServiceRecord.TYPE)) {
            services.register(request, subnet.nanoTime());
        } else if (request.is(Method.DELETE, ServiceRecord.TYPE)) {
            services.delete(request, subnet.nanoTime());
        } else if (sources(request).stream().noneMatch(source -> source.answer(request))) {
            throw new SaStatusException(Status.UNSUPPORTED_ATTRIBUTE);
        }
    }

    private List<Source<?>> sources(SaRequest request) {
        var inventory = new TopologyRecords(sweep, request.trusted());
        var tables = new TableRecords(sweep);
        return List.of(
                new Source<>(NodeRecord.TYPE, inventory::nodes),
                new Source<>(PortInfoRecord.TYPE, inventory::ports),
                new Source<>(SwitchInfoRecord.TYPE, inventory::switches),
                new Source<>(LinkRecord.TYPE, inventory::links),
                new Source<>(LinearForwardingRecord.TYPE, tables::linearForwarding),
                new Source<>(MulticastForwardingRecord.TYPE, tables::multicastForwarding),
                new Source<>(GuidInfoRecord.TYPE, tables::guids),
                new Source<>(PKeyRecord.TYPE, query -> tables.pKeys(query, request.trusted())),
                new Source<>(SlToVlRecord.TYPE, tables::lanes),
                new Source<>(VlArbitrationRecord.TYPE, tables::arbitration),
                new Source<>(PathRecord.TYPE, query -> new PathFinder(sweep, groups).find(query, request.wantsOne())),
                new Source<>(McMemberRecord.TYPE, query -> groups.find(query, request.trusted())),
                new Source<>(ServiceRecord.TYPE, query -> services.find(query, request.trusted(), subnet.nanoTime())),
                new Source<>(InformInfoRecord.TYPE, query -> subscriptions.find(query, request.trusted())),
                new Source<>(SmInfoRecord.TYPE, query -> Stream.of(infoRecord()).filter(query::matches)));
    }

    private SmInfo info() {
        return SmInfo.TYPE
                .builder()
                .set(SmInfo.GUID, new EndPort(smPort).guid())
                .set(SmInfo.ACTIVITY_COUNT, Integer.toUnsignedLong(activity))
                .set(SmInfo.STATE, SmInfo.MASTER)
                .build();
    }

    private SmInfoRecord infoRecord() {
        return SmInfoRecord.TYPE
                .builder()
                .set(SmInfoRecord.LID, new EndPort(smPort).lid())
                .set(SmInfoRecord.SM_INFO, info())
                .build();
    }

    /** Where the records of one type come from. */
    private record Source<A extends Attribute<A>>(AttributeType<A> type, Function<Query<A>, Stream<A>> search) {
        /** Returns false if the request is for another method or attribute. */
        boolean answer(SaRequest request) {
            boolean mine = request.is(Method.GET, type) || request.is(Method.GET_TABLE, type);
            if (mine) {
                request.answer(type, search.apply(request.query(type)));
            }
            return mine;
        }
    }
}
