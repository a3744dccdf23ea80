package org.madrigal.launcher.internal.server;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.status.PortReport;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Status;
import org.madrigal.launcher.internal.control.StatusJson;
import org.madrigal.launcher.internal.control.StatusText;
import org.madrigal.launcher.internal.status.StatusReport;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Does what the launcher asks. It needs no other bundle to run, so that status answers whatever is stopped. */
@Component(service = Requests.class)
public final class Requests {
    private final Readiness readiness;
    private final Masks masks;
    private final StatusReport report;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable SessionFactory sessions;

    @Activate
    public Requests(@Reference Readiness readiness, @Reference Masks masks, @Reference StatusReport report) {
        this.readiness = readiness;
        this.masks = masks;
        this.report = report;
    }

    /** Returns the exit status. */
    int answer(Caller caller, Request request, Reply reply) throws IOException, InterruptedException, Failure {
        if (request.kind() == Request.Kind.STATUS || request.kind() == Request.Kind.STATUS_JSON) {
            return status(request.kind() == Request.Kind.STATUS_JSON, reply);
        }
        readiness.awaitBundles();
        switch (request.kind()) {
            case LINES -> {
                return lines(caller, request, reply).runLines(request.arguments());
            }
            case COMMAND -> {
                return lines(caller, request, reply).runCommand(request.arguments());
            }
            case AWAIT_PORTS -> awaitPorts();
            case AWAIT_START -> awaitStart(reply);
            default -> {}
        }
        return 0;
    }

    int runConsole(Caller caller, ConsoleSession console, Path folder) throws InterruptedException, Failure {
        readiness.awaitBundles();
        console.run(sessions(), masks, caller, folder);
        return 0;
    }

    private ConsoleLines lines(Caller caller, Request request, Reply reply) throws Failure {
        return new ConsoleLines(sessions(), masks, reply, caller, Path.of(request.folder()));
    }

    private SessionFactory sessions() throws Failure {
        SessionFactory current = sessions;
        if (current == null) {
            throw new Failure("Karaf's shell is not running: use madrigal stop and madrigal start");
        }
        return current;
    }

    private int status(boolean json, Reply reply) throws IOException {
        Status status = readiness.hasBooted()
                ? report.take()
                : Status.unseen(
                        Status.State.STARTING,
                        System.getProperty("karaf.base"),
                        Optional.empty(),
                        Optional.of(ProcessHandle.current().pid()));
        reply.out.print(json ? StatusJson.of(status) : StatusText.of(status, Instant.now()));
        return status.state().exitStatus();
    }

    private List<PortReport> awaitPorts() throws InterruptedException, Failure {
        List<PortReport> ports = readiness.awaitPorts();
        for (PortReport port : ports) {
            if (port.state() == PortReport.State.FAILED) {
                throw new Failure(PortText.problem(port));
            }
        }
        return ports;
    }

    private void awaitStart(Reply reply) throws InterruptedException, Failure {
        List<PortReport> ports = awaitPorts();
        HttpOutcome http = readiness.awaitHttp();
        if (http.failure().isPresent()) {
            throw new Failure(http.failure().get());
        }
        http.warning().ifPresent(warning -> reply.say("warning: " + warning));
        http.announcement().ifPresent(reply.out::println);
        ports.stream()
                .filter(port -> port.state() == PortReport.State.DOWN)
                .forEach(port -> reply.say("warning: " + PortText.problem(port)));
        readiness.awaitDeployed().forEach(warning -> reply.say("warning: " + warning));
        Status status = report.take();
        status.failedBundles()
                .items()
                .forEach(bundle -> reply.say("warning: " + bundle.subject() + ": " + bundle.cause()));
        status.stoppedBundles()
                .items()
                .forEach(name -> reply.say("warning: " + name + " was left stopped; bundle:start starts it"));
        status.badSettings().items().stream()
                .filter(setting -> !http.warning().orElse("").contains(setting.cause()))
                .forEach(setting -> reply.say("warning: " + setting.source() + ": " + setting.cause()));
    }
}
