package org.madrigal.console.ib.internal.stock;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Lid;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that all infiniband-diags programs share. */
public final class StockOptions {
    /** How an address argument is read. The last flag wins. */
    enum Addressing {
        LID,
        DIRECT,
        GUID
    }

    public Addressing addressing = Addressing.LID;

    @Nullable
    public Duration timeout;

    @Option(
            names = {"-s", "--sm_port"},
            paramLabel = "<lid>",
            description = "The LID of the subnet manager to ask.")
    @Nullable
    public Lid subnetManager;

    @Option(
            names = {"-y", "--m_key"},
            paramLabel = "<key>",
            description = "The M_Key to send.")
    public long mKey;

    @Option(names = "--node-name-map", paramLabel = "<file>", description = "Name nodes as this file says.")
    @Nullable
    Path nameMap;

    @Option(
            names = {"-K", "--show_keys"},
            description = "Show keys in the output (admin role).")
    public boolean showKeys;

    @Option(
            names = {"-v", "--verbose"},
            description = "Say more, where there is more to say.")
    public boolean verbose;

    @Option(
            names = {"-e", "--errors"},
            description = "Accepted for scripts: errors are always shown.")
    public boolean errors;

    @Option(
            names = {"-L", "--Lid"},
            description = "Addresses are LIDs (the default).")
    void byLid(boolean given) {
        addressing = given ? Addressing.LID : addressing;
    }

    @Option(
            names = {"-D", "--Direct"},
            description = "Addresses are directed routes, such as 0,1,19.")
    public void byRoute(boolean given) {
        addressing = given ? Addressing.DIRECT : addressing;
    }

    @Option(
            names = {"-G", "--Guid"},
            description = "Addresses are port GUIDs.")
    void byGuid(boolean given) {
        addressing = given ? Addressing.GUID : addressing;
    }

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "<ms>",
            description = "How long each try waits, in milliseconds.")
    public void timeout(int millis) {
        if (millis <= 0) {
            throw new ParameterException(new CommandLine(this), "a timeout must be at least 1 ms, not " + millis);
        }
        timeout = Duration.ofMillis(millis);
    }
}
