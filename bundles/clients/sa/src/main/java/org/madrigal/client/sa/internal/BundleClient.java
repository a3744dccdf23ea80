package org.madrigal.client.sa.internal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.client.sa.SaClient;
import org.madrigal.client.sa.Table;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Guid;
import org.madrigal.wire.Method;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.ServiceRecord;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;

/** One bundle's instance of the service. The bundle's holds are released when it stops. */
@Component(scope = ServiceScope.BUNDLE)
public final class BundleClient implements SaClient {
    private final SharedClient shared;
    private final Set<RenewingHold<?>> held = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    @Activate
    public BundleClient(@Reference SharedClient shared) {
        this.shared = shared;
    }

    @Deactivate
    void close() {
        closed = true;
        held.forEach(RenewingHold::close);
    }

    @Override
    public <A extends Attribute<A>> CompletableFuture<Optional<A>> get(MadPort port, Query<A> query) {
        return Futures.ifAny(shared.send(port, Requests.one(Method.GET, query)));
    }

    @Override
    public <A extends Attribute<A>> CompletableFuture<Table<A>> table(MadPort port, Query<A> query) {
        return shared.send(port, Requests.table(query));
    }

    @Override
    public CompletableFuture<Optional<PathRecord>> path(MadPort port, Guid destination) {
        Gid own = port.local().map(LocalPort::gid).orElse(Gid.ZERO);
        Query<PathRecord> query = Query.of(PathRecord.TYPE)
                .where(PathRecord.DGID, Gid.of(own.prefix(), destination))
                .where(PathRecord.SGID, own)
                .where(PathRecord.REVERSIBLE, 1);
        return get(port, query);
    }

    @Override
    public CompletableFuture<Table<PathRecord>> paths(
            MadPort port, Query<MultiPathRecord> query, List<Gid> sources, List<Gid> destinations) {
        return shared.send(port, Requests.paths(query, sources, destinations));
    }

    @Override
    public Hold<McMemberRecord> join(MadPort port, Query<McMemberRecord> group) {
        return keep(shared.hold(port, new Membership(group)));
    }

    @Override
    public Hold<ServiceRecord> register(MadPort port, Query<ServiceRecord> service) {
        return keep(shared.hold(port, new Service(service)));
    }

    @Override
    public Hold<InformInfo> subscribe(MadPort port, InformInfo subscription) {
        return keep(shared.subscribe(port, new Subscription(subscription)));
    }

    @Override
    public Hold<InformInfo> subscribe(MadPort port, InformInfo subscription, ReportListener listener) {
        return keep(shared.subscribe(port, new Subscription(subscription), listener));
    }

    private <A extends Attribute<A>> Hold<A> keep(RenewingHold<A> hold) {
        hold.keptIn(held);
        if (closed) {
            hold.close();
        }
        return hold;
    }
}
