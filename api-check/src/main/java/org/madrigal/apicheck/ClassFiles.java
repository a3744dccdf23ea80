package org.madrigal.apicheck;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtField;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.bytecode.AnnotationDefaultAttribute;
import javassist.bytecode.AnnotationsAttribute;
import javassist.bytecode.ClassFile;
import javassist.bytecode.annotation.StringMemberValue;
import org.osgi.annotation.versioning.ProviderType;
import org.osgi.framework.Version;

/** What japicmp's model leaves out of a class file. */
final class ClassFiles {
    private ClassFiles() {}

    static Map<String, Version> packageVersions(File file) throws IOException {
        Map<String, Version> versions = new HashMap<>();
        try (var jar = new JarFile(file)) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().endsWith("/package-info.class")) {
                    var info = new ClassFile(new DataInputStream(jar.getInputStream(entry)));
                    version(info).ifPresent(found -> versions.put(info.getName().replace(".package-info", ""), found));
                }
            }
        }
        return versions;
    }

    /** Whether nobody but Madrigal may implement it. */
    static boolean isOursToImplement(CtClass type) {
        return type.hasAnnotation(ProviderType.class)
                || type.getClassFile2().getAttribute("PermittedSubclasses") != null;
    }

    static boolean isElementWithDefault(CtMethod method) {
        return method.getMethodInfo2().getAttribute(AnnotationDefaultAttribute.tag) != null;
    }

    /** None unless it is a record. */
    static List<String> components(CtClass type) {
        return Stream.of(type.getDeclaredFields())
                .filter(field -> type.getClassFile2().getAttribute("Record") != null)
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .map(CtField::getName)
                .toList();
    }

    private static Optional<Version> version(ClassFile packageInfo) {
        return Optional.ofNullable((AnnotationsAttribute) packageInfo.getAttribute(AnnotationsAttribute.invisibleTag))
                .map(all -> all.getAnnotation(org.osgi.annotation.versioning.Version.class.getName()))
                .map(found -> Version.parseVersion(((StringMemberValue) found.getMemberValue("value")).getValue()));
    }
}
