package org.madrigal.core.internal.device;

import org.madrigal.wire.MadClass;

/**
 * The limits of a port. A window is the most requests that may await a response at once.
 *
 * @param smpWindow for both SMP classes together
 * @param smpDestinationWindow for one LID or route; switch firmware has very little room for SMPs
 * @param classWindow for each other class
 * @param smpQueue how many SMPs may wait in switches that could drop them; 0 for no limit but the windows
 * @param backlog the most sends that one bundle or agent may have outstanding
 */
public record PortSettings(
        int smpWindow,
        int smpDestinationWindow,
        int saWindow,
        int classWindow,
        int destinationWindow,
        int backlog,
        int busyRetries,
        int smpQueue) {
    public static final int SMP_WINDOW = 64;
    public static final int SMP_DESTINATION_WINDOW = 4;
    public static final int SA_WINDOW = 16;
    public static final int CLASS_WINDOW = 128;
    public static final int DESTINATION_WINDOW = 16;
    public static final int BACKLOG = 262_144;
    public static final int BUSY_RETRIES = 8;
    public static final int SMP_QUEUE = 2;

    public static final PortSettings DEFAULT = new PortSettings(
            SMP_WINDOW,
            SMP_DESTINATION_WINDOW,
            SA_WINDOW,
            CLASS_WINDOW,
            DESTINATION_WINDOW,
            BACKLOG,
            BUSY_RETRIES,
            SMP_QUEUE);

    public PortSettings {
        atLeast(1, smpWindow, "smpWindow");
        atLeast(1, smpDestinationWindow, "smpDestinationWindow");
        atLeast(1, saWindow, "saWindow");
        atLeast(1, classWindow, "classWindow");
        atLeast(1, destinationWindow, "destinationWindow");
        atLeast(1, backlog, "backlog");
        atLeast(0, busyRetries, "busyRetries");
        atLeast(0, smpQueue, "smpQueue");
    }

    public int windowOf(MadClass madClass) {
        if (madClass.isSmp()) {
            return smpWindow;
        }
        return madClass.id() == MadClass.SA.id() ? saWindow : classWindow;
    }

    public int destinationWindowOf(MadClass madClass) {
        return madClass.isSmp() ? smpDestinationWindow : destinationWindow;
    }

    private static void atLeast(int least, int value, String key) {
        if (value < least) {
            throw new IllegalArgumentException(key + " must be at least " + least + ", not " + value);
        }
    }
}
