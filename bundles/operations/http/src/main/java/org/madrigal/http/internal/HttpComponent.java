package org.madrigal.http.internal;

import static org.madrigal.api.internal.problem.InstanceProblem.Kind.BAD_SETTING;
import static org.madrigal.api.internal.problem.InstanceProblem.Kind.UNSAFE_SETTING;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.HostPort;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.InstanceProblem.Kind;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.runtime.internal.time.ThreadLoop;
import org.madrigal.wire.Printable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Runs the server as it is configured, or not at all. How that went is published for the launcher as a Properties
 * service, with one of the keys {@code url}, {@code warning} and {@code failure}, or with none if the server is off.
 */
@Component(configurationPid = HttpConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE, immediate = true)
@Designate(ocd = HttpConfig.class)
public final class HttpComponent {
    private static final Logger LOG = LoggerFactory.getLogger(HttpComponent.class);
    private static final String PORT_OF_THIS_RUN = "madrigal.http.port";
    private static final String DEFAULT_PORT = "9315";
    private static final Duration PEM_CHECK_INTERVAL = Duration.ofSeconds(5);

    private final BundleContext context;
    private final HttpConfig config;
    private final Path etc;
    private final Path file;
    private final String askedPort;
    private final Properties outcome = new Properties();
    private final ServiceRegistration<?> published;
    private final ServiceRegistration<?> problemSource;
    private final ThreadLoop pemChecks = new ThreadLoop("madrigal-http-certificates");
    private boolean closed;
    private @Nullable HttpServer server;
    private @Nullable Certificates certificates;
    private volatile List<InstanceProblem> problems = List.of();

    @Activate
    public HttpComponent(BundleContext context, HttpConfig config) {
        this.context = context;
        this.config = config;
        etc = Path.of(context.getProperty("karaf.etc"));
        file = etc.resolve(HttpConfig.PID + ".cfg");
        askedPort = Objects.requireNonNullElse(context.getProperty(PORT_OF_THIS_RUN), config.port())
                .strip();
        if (askedPort.equals("off")) {
            LOG.debug("The HTTP server is off");
        } else if (!config._problem().isEmpty()) {
            LOG.error("HTTP is not served: {}", config._problem());
            outcome.put("failure", config._problem());
        } else {
            open();
            if (wantsTls()) {
                pemChecks.execute(this::checkPemFiles);
            }
        }
        // Registered last, and not by Declarative Services: the servlets that start within this constructor ask for
        // every ProblemSource.
        problemSource = context.registerService(ProblemSource.class, () -> problems, null);
        published = context.registerService(
                Properties.class, outcome, FrameworkUtil.asDictionary(Map.of("outcome.of", HttpConfig.PID)));
    }

    @Deactivate
    synchronized void close() {
        closed = true;
        pemChecks.close(Duration.ZERO);
        published.unregister();
        problemSource.unregister();
        if (server != null) {
            server.close();
        }
    }

    /** A server that could not start does so once its PEM files are mended. */
    private synchronized void checkPemFiles() {
        if (closed) {
            return;
        }
        pemChecks.schedule(PEM_CHECK_INTERVAL.toNanos(), this::checkPemFiles);
        if (server == null || certificates == null) {
            open();
        } else {
            report(BAD_SETTING, certificates.renew(Instant.now()));
        }
    }

    private synchronized void open() {
        try {
            InetSocketAddress address = address();
            if (wantsTls()) {
                certificates = new Certificates(etc, config.tlsCertificate(), config.tlsKey());
            }
            var access = AccessControl.choose(
                    address.getAddress(),
                    config.loginOnLoopback(),
                    words(config.roles()),
                    words(config.host() + "," + config.hostNames()));
            server = new HttpServer(
                    context, address, Optional.ofNullable(certificates).map(Certificates::tls), access);
            LOG.info("Serving {}", server.url());
            report(UNSAFE_SETTING, AccessControl.exposure(address.getAddress(), wantsTls()));
            outcome.clear();
            outcome.put("url", server.url());
        } catch (CannotServeException e) {
            report(BAD_SETTING, Optional.of(e.getMessage() + "; HTTP is not served"));
            outcome.put("failure", file + ": " + e.getMessage());
        } catch (IOException e) {
            String problem = "cannot serve HTTP on " + HostPort.normalizeHost(config.host()) + ":" + port() + ": "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage();
            if (askedPort.isEmpty()) {
                String warning = problem + "; for the page and the metrics, choose a port with --http-port";
                if (outcome.put("warning", warning) == null) {
                    LOG.warn("{}", warning);
                }
            } else {
                report(BAD_SETTING, Optional.of(problem));
                outcome.put("failure", problem);
            }
        }
    }

    private InetSocketAddress address() throws CannotServeException {
        // The port of this run has not been through the settings bundle.
        var syntax = new HttpConfig.Port();
        if (!syntax.accepts(port())) {
            throw new CannotServeException("port must be " + syntax.expected() + ", not \"" + port() + "\"");
        }
        try {
            return new InetSocketAddress(InetAddress.getByName(config.host()), Integer.parseInt(port()));
        } catch (UnknownHostException e) {
            throw new CannotServeException("host \"" + config.host() + "\" has no address");
        }
    }

    private String port() {
        return askedPort.isEmpty() ? DEFAULT_PORT : askedPort;
    }

    private boolean wantsTls() {
        return !config.tlsCertificate().isEmpty() || !config.tlsKey().isEmpty();
    }

    /** Replaces the standing problem, and logs it if it is new. */
    private void report(Kind kind, Optional<String> cause) {
        List<InstanceProblem> current =
                cause
                        .map(text -> new InstanceProblem(kind, HttpConfig.PID, file.toString(), Printable.of(text)))
                        .stream()
                        .toList();
        if (!current.equals(problems)) {
            current.forEach(problem ->
                    LOG.atLevel(kind == BAD_SETTING ? Level.ERROR : Level.WARN).log("{}: {}", file, problem.cause()));
        }
        problems = current;
    }

    private static List<String> words(String text) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
