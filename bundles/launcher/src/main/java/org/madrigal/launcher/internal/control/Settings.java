package org.madrigal.launcher.internal.control;

import java.nio.file.Path;

/** The system properties with which the launcher starts an instance, and the other names that both must know. */
public final class Settings {
    /** With 0, 1 and so on appended: the URIs of the ports to open in place of those in etc/. */
    public static final String PORT_PREFIX = "madrigal.port.";

    /** How many ports this run has, from either source. */
    public static final String PORT_COUNT = "madrigal.port.count";

    /** The folder that the user was in, for the console. */
    public static final String CALLER_FOLDER = "madrigal.caller.folder";

    /** Set in a throw-away instance alone: the process that it must not outlive. */
    public static final String OWNER_PID = "madrigal.owner.pid";

    /** False in a throw-away instance, which sends no MAD that it was not asked for. */
    public static final String BACKGROUND_SWEEPS = "madrigal.monitor.background";

    /** The feature that etc/org.apache.karaf.features.cfg boots. */
    public static final String FEATURE = "madrigal.feature";

    /** The HTTP server's port, in place of the one in etc/. */
    public static final String HTTP_PORT = "madrigal.http.port";

    public static final String PORT_FACTORY_PID = "org.madrigal.port";

    /** Relative to the home. Its folder is the owner's alone, which is all the authentication there is. */
    public static final Path SOCKET = Path.of("data", "control", "socket");

    private Settings() {}
}
