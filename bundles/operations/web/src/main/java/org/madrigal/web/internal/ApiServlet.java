package org.madrigal.web.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.type.TypeFactory;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.status.Platform;
import org.madrigal.client.discovery.NodeFinder;
import org.madrigal.monitor.Monitor;
import org.madrigal.wire.Guid;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Writes the answers of {@link Api} as JSON. It stays while the core or the monitor is away, to say so. */
@Component(service = Servlet.class, property = "osgi.http.whiteboard.servlet.pattern=/api/v1/*")
public final class ApiServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    /** Jackson's shared type cache would keep this bundle's classes after an update. */
    private static final ObjectMapper JSON = new ObjectMapper()
            .setTypeFactory(TypeFactory.createDefaultInstance())
            .registerModule(new SimpleModule()
                    .addSerializer(Guid.class, ToStringSerializer.instance)
                    .addSerializer(Instant.class, ToStringSerializer.instance));

    private final transient Api api;

    @Reference
    private transient volatile List<ProblemSource> problems = List.of();

    @Activate
    public ApiServlet(
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Platform platform,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Monitor monitor,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    NodeFinder finder) {
        api = new Api(platform, monitor, finder, () -> problems);
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Object body;
        try {
            body = api.get(
                    Objects.requireNonNullElse(request.getPathInfo(), "/"), new Query(request.getParameterMap()));
        } catch (Refusal refusal) {
            response.setStatus(refusal.status);
            body = Map.of("error", String.valueOf(refusal.getMessage()));
        }
        Headers.set(response, "application/json");
        JSON.writeValue(response.getOutputStream(), body);
    }
}
