package org.madrigal.http.internal;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Makes a Jetty that listens on one address, within limits. A servlet holds its thread until its reader has taken the
 * response, so there is a thread for every connection. A client that makes no progress is cut off, and sooner once
 * others need its connection.
 */
final class Connectors {
    static final int MAX_CONNECTIONS = 256;
    static final Duration IDLE_TIMEOUT = Duration.ofSeconds(30);

    /** Jetty takes some threads to accept and select. */
    private static final int MAX_THREADS = MAX_CONNECTIONS + 16;

    private static final int MIN_THREADS = 2;
    private static final int CROWDED_IDLE_MILLIS = 2_000;

    private Connectors() {}

    /** Binds, but starts nothing, so that a port that is taken leaves nothing to undo. */
    static ServerConnector open(InetSocketAddress address, Optional<SslContextFactory.Server> tls) throws IOException {
        var threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
        threads.setName("madrigal-http");
        var jetty = new Server(threads);

        var http = new HttpConfiguration();
        http.setSendServerVersion(false);
        // With one certificate, whether it suits the name called is for the client to judge.
        http.addCustomizer(new SecureRequestCustomizer(false));
        var connector = new ServerConnector(
                jetty, 1, 1, AbstractConnectionFactory.getFactories(tls.orElse(null), new HttpConnectionFactory(http)));
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        connector.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        connector.setAcceptQueueSize(MAX_CONNECTIONS);
        connector.open();
        jetty.addConnector(connector);
        jetty.addBean(connectionLimit(connector));
        return connector;
    }

    private static NetworkConnectionLimit connectionLimit(ServerConnector connector) {
        var limit = new NetworkConnectionLimit(MAX_CONNECTIONS, connector);
        limit.setEndPointIdleTimeout(CROWDED_IDLE_MILLIS);
        return limit;
    }
}
