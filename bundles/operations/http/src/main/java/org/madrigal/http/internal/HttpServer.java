package org.madrigal.http.internal;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Hashtable;
import java.util.Map;
import java.util.Optional;
import java.util.zip.Deflater;
import org.apache.felix.http.base.internal.HttpServiceController;
import org.eclipse.jetty.compression.gzip.GzipCompression;
import org.eclipse.jetty.compression.server.CompressionHandler;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.ee11.servlet.ServletHolder;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.osgi.framework.BundleContext;
import org.osgi.service.servlet.runtime.HttpServiceRuntimeConstants;

/** Jetty on one address, with the access check in front of the servlets of the whiteboard. */
final class HttpServer implements AutoCloseable {
    private final Server jetty;
    private final HttpServiceController whiteboard;
    private final String url;

    @SuppressWarnings("JdkObsolete") // Felix asks for a Hashtable.
    HttpServer(
            BundleContext context,
            InetSocketAddress address,
            Optional<SslContextFactory.Server> tls,
            Handler.Singleton access)
            throws IOException {
        ServerConnector connector = Connectors.open(address, tls);
        jetty = connector.getServer();
        url = "%s://%s:%s/"
                .formatted(
                        tls.isPresent() ? "https" : "http",
                        HostPort.normalizeHost(connector.getHost()),
                        connector.getLocalPort());

        whiteboard = new HttpServiceController(context);
        ServletContextHandler servlets = servlets();
        var compression = new CompressionHandler(servlets);
        var gzip = new GzipCompression();
        // The default level takes a third of a large scrape's time.
        gzip.getDefaultEncoderConfig().setCompressionLevel(Deflater.BEST_SPEED);
        compression.putCompression(gzip);
        access.setHandler(compression);
        jetty.setHandler(access);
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
