package org.madrigal.console.internal.text;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Flags of the stock tool that this command lacks, so that using one says so. docs/console.md lists them. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Unsupported {
    /** Each spelling of each flag. */
    String[] value();
}
