package org.madrigal.monitor;

import java.time.Instant;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** Findings that an operator knows of. They still stand, but raise no alert and fail no script. Immutable. */
@ProviderType
public interface Mute {
    /** Counts up for each subnet, and is never used twice. */
    int id();

    /** A node as its port 0, or a cable by either end. Empty for every place. */
    Optional<End> node();

    /** Empty for every kind. */
    Optional<String> kind();

    /** Empty for a state that was {@link #accepted}. */
    Optional<Instant> until();

    /** The {@link Finding#detail} of a state that is meant to be so. The mute holds while that is the same. */
    Optional<String> accepted();

    /** One line of up to 200 characters. */
    String reason();

    Instant created();
}
