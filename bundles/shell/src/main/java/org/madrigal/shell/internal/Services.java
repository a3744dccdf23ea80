package org.madrigal.shell.internal;

import java.util.List;
import java.util.Optional;

/** Services, looked up while a command runs so that no command depends on one to exist. */
interface Services {
    /** Those that are there now, highest ranking first. */
    <S> List<S> all(Class<S> type);

    /** The highest ranking one, after a short wait if there is none: its bundle may be being updated. */
    <S> Optional<S> await(Class<S> type) throws InterruptedException;
}
