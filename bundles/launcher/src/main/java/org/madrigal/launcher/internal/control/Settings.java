package org.madrigal.launcher.internal.control;

import java.nio.file.Path;

/** The system properties with which the launcher starts an instance, and the other names that both must know. */
public final class Settings {
    /** With 0, 1 and so on appended: the URIs of the ports to open in place of those in etc/. */
    public static final String PORT_PREFIX = "madrigal.port.";

    /** True if the one such port is the demo fabric, which closes once a port is configured. */
    public static final String PORT_IS_DEMO = "madrigal.port.demo";

    /** How many ports this run has, from either source. */
    public static final String PORT_COUNT = "madrigal.port.count";

    /** The launcher that the instance must not outlive. Not set by start. */
    public static final String OWNER_PID = "madrigal.owner.pid";

    /** False in a throw-away instance, which sends no MAD that it was not asked for. */
    public static final String BACKGROUND_SWEEPS = "madrigal.monitor.background";

    /** The feature that etc/org.apache.karaf.features.cfg boots. */
    public static final String FEATURE = "madrigal.feature";

    /** The HTTP server's port, in place of the one in etc/. */
    public static final String HTTP_PORT = "madrigal.http.port";

    public static final String PORT_FACTORY_PID = "org.madrigal.port";

    // The paths are relative to the home, where Karaf runs: a whole path might not fit a socket's address.

    /** Only the owner and root can enter it. */
    public static final Path CONTROL_FOLDER = Path.of("data", "control");

    /** Gives the admin role. */
    public static final Path SOCKET = CONTROL_FOLDER.resolve("socket");

    /** Only the owner, root and the viewer group can enter it. */
    public static final Path VIEWER_FOLDER = Path.of("viewers");

    /** Gives the viewer role. */
    public static final Path VIEWER_SOCKET = VIEWER_FOLDER.resolve("socket");

    /** Exists once this run has started its bundles. */
    public static final Path BOOTED = CONTROL_FOLDER.resolve("booted");

    /** Exists once a run has filled the bundle cache, and lists the bundles that no later run can do without. */
    public static final Path CACHE_COMPLETE = Path.of("data", "cache", "complete");

    private Settings() {}
}
