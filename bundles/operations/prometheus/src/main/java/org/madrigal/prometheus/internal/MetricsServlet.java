package org.madrigal.prometheus.internal;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.monitor.Monitor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Serves {@code /metrics}. It sends no MAD. */
@Component(
        service = Servlet.class,
        configurationPid = "org.madrigal.prometheus",
        property = "osgi.http.whiteboard.servlet.pattern=/metrics")
@Designate(ocd = MetricsServlet.Configuration.class)
public final class MetricsServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    private final transient Exposition exposition;

    @Reference
    private transient volatile List<ProblemSource> problems = List.of();

    /** The settings of the exporter. */
    @ObjectClassDefinition(name = "Madrigal metrics")
    public @interface Configuration {
        @AttributeDefinition(description = "Export the ports of channel adapters, and not only those of switches")
        boolean hcas() default false;

        @AttributeDefinition(description = "Leave out the counters whose total is still zero")
        boolean omitZeros() default false;
    }

    @Activate
    public MetricsServlet(Configuration configuration, @Reference Monitor monitor, @Reference MetricSources sources) {
        exposition = new Exposition(monitor, sources, configuration.hcas(), configuration.omitZeros());
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType(PrometheusTextFormatWriter.CONTENT_TYPE);
        exposition.write(Instant.now(), problems, response.getOutputStream());
    }
}
