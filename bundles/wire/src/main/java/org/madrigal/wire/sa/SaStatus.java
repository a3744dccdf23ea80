package org.madrigal.wire.sa;

import java.util.Map;
import org.madrigal.wire.Status;

/** The statuses that the SA class adds to the common ones. */
public final class SaStatus {
    public static final Status NO_RESOURCES = new Status(0x0100);
    public static final Status INVALID_REQUEST = new Status(0x0200);
    public static final Status NO_RECORDS = new Status(0x0300);
    public static final Status TOO_MANY_RECORDS = new Status(0x0400);
    public static final Status INVALID_GID = new Status(0x0500);
    public static final Status TOO_FEW_COMPONENTS = new Status(0x0600);
    public static final Status DENIED = new Status(0x0700);

    private static final Map<Status, String> MEANINGS = Map.of(
            NO_RESOURCES, "no resources",
            INVALID_REQUEST, "invalid request",
            NO_RECORDS, "no records",
            TOO_MANY_RECORDS, "too many records",
            INVALID_GID, "invalid GID",
            TOO_FEW_COMPONENTS, "too few components",
            DENIED, "denied");

    private SaStatus() {}

    /** The code and its meaning, such as {@code 0x0300 (no records)}. */
    public static String describe(Status status) {
        String meaning = MEANINGS.get(status);
        return meaning == null ? status.toString() : status + " (" + meaning + ")";
    }
}
