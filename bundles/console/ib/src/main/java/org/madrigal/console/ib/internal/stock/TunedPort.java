package org.madrigal.console.ib.internal.stock;

import java.util.concurrent.CompletableFuture;
import org.madrigal.api.ForwardingPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.wire.MadClass;

/** A port that gives each request the timeout, M_Key and SM of the command line, so that no client need know of them. */
final class TunedPort extends ForwardingPort {
    private final StockOptions options;
    private final MKeyMap keys;

    TunedPort(MadPort port, StockOptions options, MKeyMap keys) {
        super(port);
        this.options = options;
        this.keys = keys;
    }

    @Override
    protected MadPort around(MadPort other) {
        return new TunedPort(other, options, keys);
    }

    @Override
    public <T> CompletableFuture<T> send(Request<T> request) {
        Request<T> timed = options.timeout == null ? request : request.within(options.timeout);
        if (options.subnetManager != null && request.mad().madClass().equals(MadClass.SA)) {
            timed = timed.to(options.subnetManager);
        }
        boolean keyed = options.mKey != 0 && request.mad().madClass().isSmp();
        return super.send(keyed ? timed.key(options.mKey) : keys.applyTo(timed, this));
    }
}
