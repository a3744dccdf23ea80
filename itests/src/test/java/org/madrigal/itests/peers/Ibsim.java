package org.madrigal.itests.peers;

import java.nio.file.Path;
import java.util.UUID;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/** A running ibsim under a socket name of its own, and the stock programs on it. It takes ten clients at a time. */
public final class Ibsim implements AutoCloseable {
    private static final String PROMPT = "sim> ";
    private static final int LONGEST_CONSOLE_LINE = 126;

    private final DebianPackages packages = packages();
    private final Path folder = Folders.scratch("ibsim");
    private final String socketName;
    private final Child simulator;

    private Ibsim(Path topology, String socketName) {
        this.socketName = socketName;
        String file = topology.toAbsolutePath().toString();
        ProcessBuilder builder = packages.command(folder, "ibsim", "-s", "-N20000", "-S4000", "-P200000", file);
        builder.environment().put("IBSIM_SOCKNAME", socketName);
        simulator = new Child(builder);
        simulator.awaitOutput(PROMPT);
        // The first prompt comes before the sockets are bound, and the second after.
        console("");
    }

    /** ibsim, its preload library, OpenSM and infiniband-diags. */
    public static DebianPackages packages() {
        return DebianPackages.fetch("ibsim-utils", "libumad2sim0", "opensm", "infiniband-diags");
    }

    /** Starts a fabric that no subnet manager has configured yet. */
    public static Ibsim start(Path topology) {
        return start(topology, newSocketName());
    }

    /** Starts under a given name, for a test in which ibsim comes late or comes back. */
    public static Ibsim start(Path topology, String socketName) {
        return new Ibsim(topology, socketName);
    }

    /** Starts a fabric and has OpenSM sweep it once, so that LID routes work. No SA stays behind. */
    public static Ibsim startConfigured(Path topology) {
        Ibsim ibsim = start(topology);
        OpenSm.sweepOnce(ibsim);
        return ibsim;
    }

    public static String newSocketName() {
        return "test-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public String socketName() {
        return socketName;
    }

    /** The URI of a Madrigal port on the first node. */
    public String portUri() {
        return "ibsim:" + socketName;
    }

    /** Types a line at ibsim's console, such as {@code Unlink "node"[1]}, and returns the answer. */
    public synchronized String console(String line) {
        if (line.length() > LONGEST_CONSOLE_LINE) {
            throw new IllegalArgumentException("ibsim would cut this line in two: " + line);
        }
        int start = simulator.out().length();
        simulator.type(line + "\n");
        simulator.awaitThat("answering " + line, () -> simulator.out().indexOf(PROMPT, start) >= 0);
        String output = simulator.out();
        return output.substring(start, output.indexOf(PROMPT, start));
    }

    /** Runs a stock tool on the first node, such as {@code run("smpquery", "nodeinfo", "1")}. */
    public Outcome run(String tool, String... arguments) {
        return Child.run(command(tool, arguments));
    }

    /** Runs a stock tool on the node with that id or description. */
    public Outcome runOn(String node, String tool, String... arguments) {
        ProcessBuilder builder = command(tool, arguments);
        builder.environment().put("SIM_HOST", node);
        return Child.run(builder);
    }

    /** A stock program that will talk to this ibsim. */
    public ProcessBuilder command(String program, String... arguments) {
        return preload(packages.command(folder, program, arguments));
    }

    /** Makes any libibumad program talk to this ibsim. */
    public ProcessBuilder preload(ProcessBuilder builder) {
        // By name, through the library path, because LD_PRELOAD cannot hold a path with spaces.
        builder.environment().put("LD_PRELOAD", "libumad2sim.so");
        builder.environment().put("IBSIM_SOCKNAME", socketName);
        return packages.withLibraries(builder).directory(folder.toFile());
    }

    /** Kills ibsim, with no goodbye to its clients. */
    @Override
    public void close() {
        simulator.close();
    }
}
