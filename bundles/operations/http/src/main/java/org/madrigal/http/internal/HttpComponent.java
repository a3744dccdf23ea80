package org.madrigal.http.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.HostPort;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the server as it is configured. How that went is published for the launcher as a Properties service, with
 * one of the keys {@code url}, {@code warning} and {@code failure}, or with none if the server is off.
 */
@Component(
        configurationPid = HttpComponent.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        service = {})
@Designate(ocd = HttpComponent.Config.class)
public final class HttpComponent {
    static final String PID = "org.madrigal.http";

    private static final Logger LOG = LoggerFactory.getLogger(HttpComponent.class);
    private static final String PORT_OF_THIS_RUN = "madrigal.http.port";
    private static final String DEFAULT_PORT = "9315";
    private static final int MAX_PORT = 65_535;

    private final ServiceRegistration<?> outcome;
    private @Nullable HttpServer server;

    @ObjectClassDefinition(name = "Madrigal HTTP server")
    @interface Config {
        @AttributeDefinition(description = "The address to listen on. Any but loopback needs a login")
        String host() default "127.0.0.1";

        @AttributeDefinition(description = "A number, 0 for any free port, or off. Empty for 9315 if that is free")
        String port() default "";

        @AttributeDefinition(description = "Ask for a login on loopback too")
        boolean loginOnLoopback() default false;

        @AttributeDefinition(description = "The roles that may log in, with commas between")
        String roles() default "viewer, admin";

        @AttributeDefinition(description = "Names besides localhost that requests with no login may call this server")
        String hostNames() default "";
    }

    @Activate
    public HttpComponent(BundleContext context, Config config) {
        String asked = Objects.requireNonNullElse(context.getProperty(PORT_OF_THIS_RUN), config.port())
                .strip();
        var result = new Properties();
        result.putAll(asked.equals("off") ? Map.of() : open(context, config, asked));
        outcome = context.registerService(
                Properties.class, result, FrameworkUtil.asDictionary(Map.of("outcome.of", PID)));
    }

    @Deactivate
    void close() {
        outcome.unregister();
        if (server != null) {
            server.close();
        }
    }

    private Map<String, String> open(BundleContext context, Config config, String asked) {
        String host = config.host().strip();
        String port = asked.isEmpty() ? DEFAULT_PORT : asked;
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > MAX_PORT) {
            return failure(PID + ": port is \"" + port + "\", not a number up to " + MAX_PORT + " or off");
        }
        try {
            InetAddress address = InetAddress.getByName(host);
            var gate = Gates.choose(
                    address, config.loginOnLoopback(), words(config.roles()), words(host + "," + config.hostNames()));
            server = new HttpServer(context, address, Integer.parseInt(port), gate);
            LOG.info("Serving {}", server.url());
            return Map.of("url", server.url());
        } catch (UnknownHostException e) {
            return failure(PID + ": host \"" + host + "\" has no address");
        } catch (IOException e) {
            String problem = "cannot serve HTTP on " + HostPort.normalizeHost(host) + ":" + port + ": "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage();
            if (!asked.isEmpty()) {
                return failure(problem);
            }
            String warning = problem + "; for the page and the metrics, choose a port with --http-port";
            LOG.warn("{}", warning);
            return Map.of("warning", warning);
        }
    }

    private static Map<String, String> failure(String problem) {
        LOG.error("{}", problem);
        return Map.of("failure", problem);
    }

    private static List<String> words(String text) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
