package org.madrigal.console;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.osgi.annotation.versioning.ProviderType;

/** The surroundings of one run of a command. Karaf's console and the test kit provide them. */
@ProviderType
public interface Invocation {
    /** The services that are there now, highest ranking first. */
    <S> List<S> services(Class<S> type);

    /** The highest ranking service, after a short wait if there is none: its bundle may be being updated. */
    <S> Optional<S> awaitService(Class<S> type) throws InterruptedException;

    PrintStream out();

    PrintStream err();

    /** What relative paths start from. */
    Path folder();

    /** Whether somebody is watching the error stream on a terminal. */
    boolean hasTerminal();

    boolean isAdmin();

    /** Called before a command waits for work. A test lets its fabric's time pass here. */
    default void willAwait(Future<?> work) {}
}
