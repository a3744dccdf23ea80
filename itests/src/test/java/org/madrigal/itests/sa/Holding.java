package org.madrigal.itests.sa;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;

/** A {@link Holder} that runs in an instance until this is closed. */
public record Holding(Madrigal madrigal) implements AutoCloseable {
    public static Holding start(Madrigal madrigal) throws IOException {
        madrigal.output("bundle:install -s " + TestBundle.of(Holder.class).toUri());
        return new Holding(madrigal);
    }

    /** Waits for what another thread or process is about to do. */
    public static void eventually(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plusSeconds(30);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting for %s", what).isBefore(deadline);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    /** A line for each: the trap's number, and the GID that its details would hold. */
    public List<String> reports() {
        try {
            return Files.readAllLines(madrigal.home().resolve("data").resolve(Holder.REPORTS));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        madrigal.output("bundle:uninstall " + Holder.class.getName());
    }
}
