package org.madrigal.settings.internal.check;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.felix.metatype.AD;
import org.apache.felix.metatype.Designate;
import org.apache.felix.metatype.MetaData;
import org.apache.felix.metatype.MetaDataReader;
import org.apache.felix.metatype.OCD;
import org.madrigal.api.internal.setting.CheckedBy;
import org.madrigal.api.internal.setting.GuardsAccess;
import org.osgi.service.metatype.AttributeDefinition;

/** The keys of one PID: a metatype description, and what the annotations of its configuration type add. */
public final class Description {
    private final OCD definition;
    private final Function<String, Optional<Class<?>>> types;

    private Description(OCD definition, Function<String, Optional<Class<?>>> types) {
        this.definition = definition;
        this.types = types;
    }

    /**
     * Reads a metatype document.
     *
     * @param types finds a configuration type by its name, which bnd makes the id of the description
     * @return the descriptions by PID or factory PID
     */
    public static Map<String, Description> read(URL document, Function<String, Optional<Class<?>>> types)
            throws IOException {
        MetaData data = new MetaDataReader().parse(document);
        Map<String, Description> descriptions = new HashMap<>();
        if (data == null || data.getDesignates() == null || data.getObjectClassDefinitions() == null) {
            return descriptions;
        }
        for (Object element : data.getDesignates()) {
            Designate designate = (Designate) element;
            String pid = designate.getFactoryPid() == null ? designate.getPid() : designate.getFactoryPid();
            if (data.getObjectClassDefinitions().get(designate.getObject().getOcdRef()) instanceof OCD definition) {
                descriptions.put(pid, new Description(definition, types));
            }
        }
        return descriptions;
    }

    public boolean guardsAccess() {
        return settings().values().stream().anyMatch(Setting::guardsAccess);
    }

    /** By key, in any case. */
    Map<String, Setting> settings() {
        List<Method> methods = types.apply(definition.getID())
                .map(type -> Arrays.asList(type.getDeclaredMethods()))
                .orElse(List.of());
        Map<?, ?> attributes = Objects.requireNonNullElse(definition.getAttributeDefinitions(), Map.of());
        Map<String, Setting> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Object element : attributes.values()) {
            AD attribute = (AD) element;
            Optional<Method> declaration = methods.stream()
                    .filter(method -> method.getName().replace('_', '.').equals(attribute.getID()))
                    .findFirst();
            settings.put(attribute.getID(), setting(attribute, declaration));
        }
        return settings;
    }

    private static Setting setting(AD attribute, Optional<Method> declaration) {
        return new Setting(
                attribute.getID(),
                declaration
                        .map(method -> method.getAnnotation(CheckedBy.class))
                        .map(Description::syntax)
                        .orElseGet(() -> Syntax.of(attribute)),
                attribute.isRequired() && attribute.getDefaultValue() == null,
                declaration
                        .map(method -> method.getAnnotation(GuardsAccess.class))
                        .isPresent(),
                attribute.getType() == AttributeDefinition.PASSWORD,
                attribute.getCardinality() != 0);
    }

    private static Syntax syntax(CheckedBy checked) {
        try {
            return Syntax.of(checked.value().getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make " + checked.value(), e);
        }
    }
}
