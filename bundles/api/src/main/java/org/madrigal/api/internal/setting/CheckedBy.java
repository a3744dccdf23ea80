package org.madrigal.api.internal.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives a text setting a syntax, so that a mistake in it is reported like one in a number. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface CheckedBy {
    Class<? extends ValueCheck> value();
}
