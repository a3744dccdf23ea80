package org.madrigal.console.ib.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.madrigal.agent.pma.internal.Pma;
import org.madrigal.agent.sma.internal.Sma;
import org.madrigal.api.hardware.FabricControl;
import org.madrigal.api.hardware.Faults;
import org.madrigal.client.discovery.internal.DirectedDiscovery;
import org.madrigal.client.discovery.internal.DiscoveringResolver;
import org.madrigal.client.discovery.internal.MappedFinder;
import org.madrigal.client.pm.internal.PmClient;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.testkit.TestConsole;
import org.madrigal.testkit.TestFabric;

/** Runs ib: commands on an embedded fabric whose clock moves only while one runs, so that timeouts take no time. */
public final class FabricConsole implements AutoCloseable {
    final TestFabric fabric;
    final FabricControl control;
    final List<Object> services = new ArrayList<>();
    private String errors = "";

    public FabricConsole(String uri) {
        fabric = TestFabric.open(uri, new Sma(), new Pma());
        control = fabric.control();
        var discovery = new DirectedDiscovery();
        Collections.addAll(
                services,
                fabric.platform(),
                fabric.port(),
                discovery,
                new PmClient(),
                new DiscoveringResolver(discovery, new MappedFinder("")));
    }

    public String run(Class<? extends ConsoleCommand> command, String arguments) {
        var console = new TestConsole(services.toArray());
        try {
            return whileTimePasses(() -> console.run(command, arguments));
        } finally {
            errors = console.errors();
        }
    }

    JsonNode json(Class<? extends ConsoleCommand> command, String arguments) throws IOException {
        return new ObjectMapper().readTree(run(command, (arguments + " --json").strip()));
    }

    /** What Tab offers for the argument with this label. */
    public List<String> candidates(Class<? extends ConsoleCommand> command, String label) {
        return whileTimePasses(() -> new TestConsole(services.toArray()).candidates(command, label));
    }

    /** What the last command wrote to the error stream. */
    String errors() {
        return errors;
    }

    void kill(String node) {
        control.inject(control.find(node), Faults.NONE.withLoss(100));
    }

    private <T> T whileTimePasses(Callable<T> work) {
        var task = new FutureTask<>(work);
        new Thread(task, "command").start();
        while (!task.isDone()) {
            fabric.advance(Duration.ofMillis(200));
            LockSupport.parkNanos(50_000);
        }
        try {
            return task.get();
        } catch (ExecutionException | InterruptedException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        fabric.close();
    }
}
