package org.madrigal.shell.internal;

import java.io.PrintStream;
import java.nio.file.Path;

/**
 * The surroundings of one run of a command.
 *
 * @param folder what relative paths start from
 * @param terminal whether somebody is watching the error stream on a terminal
 * @param admin whether the user has the admin role
 */
record Invocation(Services services, PrintStream out, PrintStream err, Path folder, boolean terminal, boolean admin) {
    Invocation with(Services others) {
        return new Invocation(others, out, err, folder, terminal, admin);
    }
}
