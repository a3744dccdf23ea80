package org.madrigal.launcher.internal.server;

import java.util.Optional;
import java.util.Properties;

/** How the start of the HTTP server went. All is empty where there is none. */
record HttpOutcome(Optional<String> url, Optional<String> warning, Optional<String> failure) {
    static final HttpOutcome NO_SERVER = new HttpOutcome(Optional.empty(), Optional.empty(), Optional.empty());

    /** The server's bundle, which publishes its outcome under the same name. */
    static final String NAME = "org.madrigal.http";

    static HttpOutcome of(Properties outcome) {
        return new HttpOutcome(text(outcome, "url"), text(outcome, "warning"), text(outcome, "failure"));
    }

    Optional<String> announcement() {
        return url.map(address -> "The page is at " + address);
    }

    private static Optional<String> text(Properties outcome, String key) {
        return Optional.ofNullable(outcome.getProperty(key));
    }
}
