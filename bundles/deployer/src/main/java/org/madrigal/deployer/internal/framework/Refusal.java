package org.madrigal.deployer.internal.framework;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.wire.Printable;

/** Why a jar does not serve, in one line. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;
    private static final int MAX_LENGTH = 500;

    /** Where the fault lies, which decides when the jar is worth another try. */
    public enum Fault {
        /** The jar itself is at fault: it is no bundle, or it hangs. */
        JAR,
        /** Its code failed, perhaps only for want of a service. */
        CODE,
        /** It does not fit the bundles that are installed. */
        WIRING,
        /** A file could not be read or written. */
        DISK,
        /** The core is not running, so no agent can be checked. */
        CORE
    }

    private final Fault fault;

    public Refusal(Fault fault, String cause) {
        super(Printable.of(cause.length() > MAX_LENGTH ? cause.substring(0, MAX_LENGTH) + "..." : cause));
        this.fault = fault;
    }

    public static Refusal of(IOException failure) {
        String denied = failure instanceof AccessDeniedException ? ": Permission denied" : "";
        return new Refusal(Fault.DISK, "it cannot be read and kept: " + Causes.describe(failure) + denied);
    }

    public Fault fault() {
        return fault;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
