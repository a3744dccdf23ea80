package org.madrigal.launcher.internal.control;

/** The launcher that an instance must not outlive. One that is killed outright cannot stop its instance. */
public final class Owner {
    private Owner() {}

    /** Ends this JVM when the owner ends, if there is one. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to report to.
    public static void endWithIt() {
        Long pid = Long.getLong(Settings.OWNER_PID);
        if (pid != null) {
            Runnable exit = () -> Runtime.getRuntime().exit(1);
            ProcessHandle.of(pid).ifPresentOrElse(owner -> owner.onExit().thenRun(exit), exit);
        }
    }
}
