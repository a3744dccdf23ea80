package org.madrigal.apicheck;

import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_SUPERCLASS;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_TO_CLASS;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;

import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiHasChangeStatus;
import japicmp.model.JApiMethod;
import japicmp.model.JApiParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javassist.CtClass;

/** What happened to one public type. */
record TypeChange(JApiClass type) {
    /** These break whoever implements the type, and nobody else. */
    private static final Set<JApiCompatibilityChangeType> MORE_TO_IMPLEMENT = Set.of(
            METHOD_ADDED_TO_INTERFACE,
            METHOD_ABSTRACT_ADDED_TO_CLASS,
            METHOD_ABSTRACT_ADDED_IN_SUPERCLASS,
            METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

    String packageName() {
        return name().substring(0, Math.max(0, name().lastIndexOf('.')));
    }

    boolean hasGrown() {
        return Stream.of(
                        List.of(type),
                        type.getInterfaces(),
                        type.getConstructors(),
                        type.getMethods(),
                        type.getFields())
                .<JApiHasChangeStatus>flatMap(List::stream)
                .anyMatch(part -> part.getChangeStatus() == JApiChangeStatus.NEW);
    }

    /** One line for each change that stops old code from linking or compiling. */
    List<String> breaks() {
        CtClass old = type.getOldClass().orElse(null);
        CtClass now = type.getNewClass().orElse(null);
        if (old == null || now == null) {
            return old == null ? List.of() : List.of(name() + ": CLASS_REMOVED");
        }
        boolean ours = ClassFiles.isOursToImplement(old);
        List<String> breaks = new ArrayList<>();
        if (!ours && ClassFiles.isOursToImplement(now)) {
            breaks.add(name() + ": others may no longer implement it");
        }
        if (!ClassFiles.components(old).equals(ClassFiles.components(now))) {
            breaks.add(name() + ": the record's components changed, which breaks record patterns");
        }
        Stream.of(List.of(type, type.getSuperclass()), type.getInterfaces(), type.getGenericTemplates())
                .<JApiCompatibility>flatMap(List::stream)
                .forEach(part -> breaks.addAll(lines(name(), part, ours)));
        type.getFields().forEach(field -> breaks.addAll(lines(name() + "." + field.getName(), field, false)));
        type.getConstructors().forEach(constructor -> breaks.addAll(lines("new " + name(), constructor)));
        for (JApiMethod method : type.getMethods()) {
            boolean harmless = method.getChangeStatus() == JApiChangeStatus.NEW
                    && (ours
                            || ClassFiles.isElementWithDefault(
                                    method.getNewMethod().orElseThrow()));
            if (!harmless) {
                breaks.addAll(lines(name() + "." + method.getName(), method));
            }
        }
        return breaks.stream().distinct().toList();
    }

    private String name() {
        return type.getFullyQualifiedName();
    }

    private static List<String> lines(String name, JApiBehavior behavior) {
        String signature = behavior.getParameters().stream()
                .map(JApiParameter::getType)
                .collect(Collectors.joining(", ", name + "(", ")"));
        List<JApiCompatibility> parts = new ArrayList<>(List.of(behavior));
        parts.addAll(behavior.getParameters());
        parts.addAll(behavior.getGenericTemplates());
        if (behavior instanceof JApiMethod method) {
            parts.add(method.getReturnType());
        }
        return parts.stream()
                .flatMap(part -> lines(signature, part, false).stream())
                .toList();
    }

    private static List<String> lines(String name, JApiCompatibility part, boolean oursToImplement) {
        return part.getCompatibilityChanges().stream()
                .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
                .filter(change -> !(oursToImplement && MORE_TO_IMPLEMENT.contains(change.getType())))
                .map(change -> name + ": " + change.getType())
                .toList();
    }
}
