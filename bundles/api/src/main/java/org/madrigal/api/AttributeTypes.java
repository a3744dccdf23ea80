package org.madrigal.api;

import java.util.List;
import org.madrigal.wire.AttributeType;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A whiteboard service that makes attributes known. The console then takes them and their classes by name, and their key
 * fields and their classes' keys are blanked for snoopers and in the console's history.
 */
@ConsumerType
@FunctionalInterface
public interface AttributeTypes {
    /** Asked whenever they are needed, so it must return at once, and always the same. */
    List<AttributeType<?>> types();
}
