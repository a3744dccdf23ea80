package org.madrigal.api.internal.upgrade;

import java.util.List;
import org.madrigal.api.internal.problem.ProblemSource;

/** The deployer's service. Its problems are the jars in deploy/ that do not serve. */
public interface Deployments extends ProblemSource {
    /** Whether each jar that was in deploy/ at the last look has been started or refused. */
    boolean isSettled();

    /** The file names of the jars in deploy/. */
    List<String> jars();

    /**
     * Replaces a deployed bundle with the version that served before it, and returns once that serves.
     *
     * @param name a jar's file name, its bundle's symbolic name, or the name of one of its agents
     * @throws UpgradeRefusedException if there is no such version or it does not start; nothing has changed then
     */
    Rollback rollBack(String name) throws UpgradeRefusedException, InterruptedException;

    /**
     * A finished rollback. The versions are given as symbolic name, slash and version number.
     *
     * @param lostState one line for each agent that started without its state, with the cause
     */
    record Rollback(String jar, String from, String to, List<String> lostState) {}
}
