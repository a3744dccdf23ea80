package org.madrigal.http.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.util.Hashtable;
import java.util.Map;
import org.apache.felix.http.base.internal.HttpServiceController;
import org.eclipse.jetty.compression.gzip.GzipCompression;
import org.eclipse.jetty.compression.server.CompressionHandler;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.ee11.servlet.ServletHolder;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.osgi.framework.BundleContext;
import org.osgi.service.servlet.runtime.HttpServiceRuntimeConstants;

/** Jetty on one address, with a gate in front of the servlets of the whiteboard. */
final class HttpServer implements AutoCloseable {
    private static final int MIN_THREADS = 2;
    private static final int MAX_THREADS = 16;
    private static final int MAX_CONNECTIONS = 256;

    private final Server jetty;
    private final HttpServiceController whiteboard;
    private final String url;

    @SuppressWarnings("JdkObsolete") // Felix asks for a Hashtable.
    HttpServer(BundleContext context, InetAddress address, int port, Handler.Singleton gate) throws IOException {
        var threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
        threads.setName("madrigal-http");
        jetty = new Server(threads);
        url = listen(address, port);

        whiteboard = new HttpServiceController(context);
        ServletContextHandler servlets = servlets();
        var compression = new CompressionHandler(servlets);
        compression.putCompression(new GzipCompression());
        gate.setHandler(compression);
        jetty.setHandler(gate);
        LifeCycle.start(jetty);
        whiteboard.register(
                servlets.getServletContext(),
                new Hashtable<>(Map.of(HttpServiceRuntimeConstants.HTTP_SERVICE_ENDPOINT, url)));
    }

    String url() {
        return url;
    }

    @Override
    public void close() {
        whiteboard.getEventDispatcher().setActive(false);
        whiteboard.stop();
        LifeCycle.stop(jetty);
    }

    /** Binds before anything is started, so that a port that is taken leaves nothing to undo. */
    private String listen(InetAddress address, int port) throws IOException {
        var http = new HttpConfiguration();
        http.setSendServerVersion(false);
        var connector = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(http));
        connector.setHost(address.getHostAddress());
        connector.setPort(port);
        connector.open();
        jetty.addConnector(connector);
        jetty.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, connector));
        return "http://" + HostPort.normalizeHost(connector.getHost()) + ":" + connector.getLocalPort() + "/";
    }

    private ServletContextHandler servlets() {
        var servlets = new ServletContextHandler("/", ServletContextHandler.SESSIONS);
        whiteboard.getEventDispatcher().setActive(true);
        servlets.addEventListener(whiteboard.getEventDispatcher());
        var dispatcher = new ServletHolder(whiteboard.createDispatcherServlet());
        dispatcher.setAsyncSupported(true);
        servlets.addServlet(dispatcher, "/*");
        return servlets;
    }
}
