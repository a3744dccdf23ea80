package org.madrigal.api.internal.pm;

import org.madrigal.wire.Attribute;

/** The value of an {@link OptionalAttribute}. */
public final class OptionalCounters extends Attribute<OptionalCounters> {
    OptionalCounters(Contents<OptionalCounters> contents) {
        super(contents);
    }
}
