package org.madrigal.prometheus.internal;

import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.api.internal.problem.InstanceProblem;
import org.madrigal.api.internal.problem.ProblemSource;
import org.madrigal.api.metrics.MetricSource;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.ComponentConstants;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The published sources of metrics. One that failed in the last scrape is a problem of the instance. */
@Component(service = {MetricSources.class, ProblemSource.class})
public final class MetricSources implements ProblemSource {
    private final Map<ServiceReference<?>, HostedSource> sources = new ConcurrentHashMap<>();

    @Override
    public List<InstanceProblem> problems() {
        return sources.values().stream()
                .flatMap(source -> source.problem().stream())
                .toList();
    }

    /** The best-ranked first, which so keeps a name that two use. */
    void write(Families families) throws IOException {
        Map<Object, HostedSource> byComponent = new LinkedHashMap<>();
        sources.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.reverseOrder()))
                .forEach(source -> byComponent.putIfAbsent(component(source.getKey()), source.getValue()));
        for (HostedSource source : byComponent.values()) {
            source.write(families);
        }
    }

    /** The same for the two versions that run side by side during an upgrade. */
    private static Object component(ServiceReference<?> service) {
        return Objects.requireNonNullElse(service.getProperty(ComponentConstants.COMPONENT_NAME), service);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addSource(MetricSource source, ServiceReference<MetricSource> reference) {
        Bundle bundle = reference.getBundle();
        sources.put(reference, new HostedSource(source, bundle.getSymbolicName(), bundle.getLocation()));
    }

    void removeSource(ServiceReference<MetricSource> reference) {
        sources.remove(reference);
    }
}
