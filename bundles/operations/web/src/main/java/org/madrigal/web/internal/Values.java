package org.madrigal.web.internal;

import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.madrigal.topology.Port;

/** How the routes spell the model's values. What is not known is null. */
final class Values {
    /** The state of what another shard reads. */
    static final String UNWATCHED = "unwatched";

    private Values() {}

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static @Nullable Double number(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }

    /** In a route a hexadecimal number is a node GUID, and never a LID. */
    static boolean isGuid(String text) {
        return text.matches("0x\\p{XDigit}{1,16}");
    }

    static @Nullable Integer lid(Port port) {
        return port.lid().isUnicast() ? port.lid().value() : null;
    }
}
