package org.madrigal.deployer.internal.framework;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.deployer.internal.framework.Refusal.Fault;
import org.osgi.framework.Bundle;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** A bundle starts even if its Declarative Services components do not, so their runtime has to be asked. */
public final class Components {
    private static final int UP = ComponentConfigurationDTO.ACTIVE | ComponentConfigurationDTO.SATISFIED;

    private final ServiceComponentRuntime runtime;

    public Components(ServiceComponentRuntime runtime) {
        this.runtime = runtime;
    }

    /** Refuses a bundle with a component that threw as it was made. */
    public void checkNoneFailed(Bundle bundle) throws Refusal {
        Optional<ComponentConfigurationDTO> failed = descriptions(bundle)
                .flatMap(this::instances)
                .filter(instance -> instance.state == ComponentConfigurationDTO.FAILED_ACTIVATION)
                .findFirst();
        if (failed.isPresent()) {
            throw new Refusal(
                    Fault.CODE,
                    "its component " + failed.get().description.name + " threw " + rootCause(failed.get().failure));
        }
    }

    /** The names of the components that have all that they need. */
    List<String> satisfied(Bundle bundle) {
        return descriptions(bundle)
                .filter(this::isSatisfied)
                .map(component -> component.name)
                .toList();
    }

    /** What the first of these components that is not satisfied waits for. */
    Optional<String> waiting(Bundle bundle, Predicate<String> names) {
        return descriptions(bundle)
                .filter(component -> names.test(component.name))
                .filter(component -> !isSatisfied(component))
                .findFirst()
                .map(component -> "its component " + component.name + " waits for " + needs(component));
    }

    private String needs(ComponentDescriptionDTO component) {
        String references = instances(component)
                .flatMap(instance -> Stream.ofNullable(instance.unsatisfiedReferences))
                .flatMap(Stream::of)
                .flatMap(missing -> Stream.of(component.references).filter(known -> known.name.equals(missing.name)))
                .map(reference -> reference.interfaceName + (reference.target == null ? "" : " " + reference.target))
                .distinct()
                .collect(Collectors.joining(", "));
        return references.isEmpty() ? "a configuration" : "the service " + references;
    }

    private boolean isSatisfied(ComponentDescriptionDTO component) {
        return instances(component).anyMatch(instance -> (instance.state & UP) != 0);
    }

    private Stream<ComponentDescriptionDTO> descriptions(Bundle bundle) {
        return runtime.getComponentDescriptionDTOs(bundle).stream().filter(runtime::isComponentEnabled);
    }

    private Stream<ComponentConfigurationDTO> instances(ComponentDescriptionDTO component) {
        return runtime.getComponentConfigurationDTOs(component).stream();
    }

    /** The runtime gives a failure as a printed stack trace. */
    private static String rootCause(String stackTrace) {
        String causedBy = "\nCaused by: ";
        int last = stackTrace.lastIndexOf(causedBy);
        return stackTrace
                .substring(last < 0 ? 0 : last + causedBy.length())
                .lines()
                .findFirst()
                .orElse("");
    }
}
