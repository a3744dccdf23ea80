package org.madrigal.capture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.madrigal.api.MadPort;
import org.madrigal.api.agent.Snooper;
import org.osgi.annotation.versioning.ProviderType;

/** The service that writes captures. Any thread may call it; who may capture is for the caller to check. */
@ProviderType
public interface Captures {
    /**
     * Starts a capture, which runs until it is stopped, its file is full or this service goes.
     *
     * @param file is made readable by its owner alone
     * @param replace whether a regular file that is there, and that no capture is writing, may be deleted
     * @param ports an LDAP filter over the properties that {@link MadPort} lists
     * @param wanted picks the packets, on the capture's own thread
     * @param maxBytes the file never grows past this
     * @throws IOException with a message for the user, also where too many captures are running
     */
    Capture start(Path file, boolean replace, String ports, Predicate<Snooper.Packet> wanted, long maxBytes)
            throws IOException;

    /** Those that are running and the latest that have ended, oldest first. */
    List<Capture> list();

    /** One file. It is whole after every packet, so it can be read while it grows. */
    @ProviderType
    interface Capture {
        Path file();

        long packets();

        long bytes();

        /** Why it has ended, in a few words; empty while it runs. */
        Optional<String> ending();

        /**
         * Writes the packets that are still queued and closes the file, which the caller waits for. Does nothing if it
         * has ended.
         */
        void stop();
    }
}
