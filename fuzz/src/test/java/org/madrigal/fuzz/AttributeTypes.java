package org.madrigal.fuzz;

import java.lang.reflect.Field;
import java.util.Comparator;
import java.util.List;
import org.junit.platform.commons.support.ReflectionSupport;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;

/** Every attribute that the wire bundle declares, so that a new one is fuzzed without being listed. */
final class AttributeTypes {
    static final List<AttributeType<?>> ALL = ReflectionSupport.streamAllClassesInPackage(
                    "org.madrigal.wire", type -> type.getSuperclass() == Attribute.class, name -> true)
            .sorted(Comparator.comparing(Class::getName))
            .<AttributeType<?>>map(AttributeTypes::declaredBy)
            .toList();

    private AttributeTypes() {}

    private static AttributeType<?> declaredBy(Class<?> attribute) {
        try {
            Field type = attribute.getField("TYPE");
            return (AttributeType<?>) type.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(attribute + " has no TYPE", e);
        }
    }
}
