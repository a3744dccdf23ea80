package org.madrigal.api.internal.setting;

/** The syntax of a setting that is text. An implementation is public, and has a constructor with no arguments. */
public interface ValueCheck {
    /** Must not block. */
    boolean accepts(String text);

    /** What completes "KEY must be ...", such as "a number from 0 to 65535, or off". */
    String expected();
}
