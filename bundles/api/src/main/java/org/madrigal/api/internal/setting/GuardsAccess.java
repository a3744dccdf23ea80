package org.madrigal.api.internal.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a setting whose default lets more people in than its value may. The component never runs on the default in
 * place of a bad value, and an unknown key that resembles this one counts as a bad value.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface GuardsAccess {}
