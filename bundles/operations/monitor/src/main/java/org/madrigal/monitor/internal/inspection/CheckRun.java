package org.madrigal.monitor.internal.inspection;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.madrigal.api.driver.EventLoop;
import org.madrigal.monitor.internal.findings.CheckResult;
import org.madrigal.monitor.internal.findings.Fault;
import org.madrigal.monitor.internal.requests.RequestSequence;
import org.madrigal.monitor.internal.settings.Settings;
import org.madrigal.monitor.internal.sweep.Sweep;
import org.madrigal.monitor.internal.sweep.SweepFacts;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.runtime.internal.log.RateLimitedLog;

/** One run of one check: its code, then its requests, then its consumers, until it asks no more. Only the monitor's loop uses it. */
public final class CheckRun {
    /** On top of the time that one request to a dead node takes. */
    static final Duration LIMIT = Duration.ofSeconds(10);

    private static final RateLimitedLog LOG = new RateLimitedLog(CheckRun.class);

    private final HostedCheck check;
    private final EventLoop loop;
    private final Sweep sweep;
    private final Settings settings;
    private final SweepInspection inspection;
    private final CompletableFuture<CheckResult> result = new CompletableFuture<>();
    private Runnable cancelTimer = () -> {};
    private Future<?> step = CompletableFuture.completedFuture(0);

    public CheckRun(
            HostedCheck check, EventLoop loop, Sweep sweep, Settings settings, SweepFacts facts, List<Fault> standing) {
        this.check = check;
        this.loop = loop;
        this.sweep = sweep;
        this.settings = settings;
        inspection = new SweepInspection(check.rule(), facts, standing);
    }

    /** The future completes on the loop, whatever the check does. */
    public CompletableFuture<CheckResult> start() {
        if (check.isStuck()) {
            return CompletableFuture.completedFuture(inspection.result("an earlier run has still not returned"));
        }
        Duration limit = LIMIT.plus(
                settings.discovery().timeout().multipliedBy(settings.discovery().retries() + 1L));
        endAfter(limit, Duration.ZERO);
        var unused = result.whenComplete((done, failure) -> {
            cancelTimer.run();
            // A future's dependants are the check's code, so they run on its worker.
            inspection.awaited().started().stream()
                    .filter(work -> !work.isDone())
                    .forEach(work -> check.execute(() -> work.cancel(true)));
        });
        call(code -> code.run(inspection));
        return result;
    }

    public void cancel() {
        step.cancel(true);
        result.cancel(false);
    }

    /** The time that the check has asked for is added when the rest has passed. */
    private void endAfter(Duration limit, Duration passed) {
        Duration all = limit.plus(inspection.awaited().allowed());
        if (all.equals(passed)) {
            cutShort("it did not end within " + all.toSeconds() + " s");
        } else {
            cancelTimer = loop.schedule(all.minus(passed).toNanos(), () -> endAfter(limit, all))::cancel;
        }
    }

    private void call(HostedCheck.Code code) {
        step = check.call(code, thrown -> loop.execute(() -> thrown.ifPresentOrElse(this::threw, this::send)));
    }

    private void send() {
        List<RequestSequence> asked = inspection.takeRequests();
        List<CompletableFuture<?>> awaited = inspection.awaited().take();
        if ((asked.isEmpty() && awaited.isEmpty()) || result.isDone()) {
            result.complete(inspection.result());
            return;
        }
        awaited.add(sweep.send(asked));
        var unused = CompletableFuture.allOf(awaited.toArray(CompletableFuture[]::new))
                .whenCompleteAsync(
                        (done, failure) -> {
                            if (result.isDone()) {
                                return;
                            }
                            if (failure != null) {
                                cutShort(Causes.describe(failure));
                            } else {
                                call(code -> inspection.takeAnswers().forEach(Runnable::run));
                            }
                        },
                        loop);
    }

    private void threw(Throwable cause) {
        if (!result.isDone()) {
            LOG.error("The check " + check.rule().kind() + " failed", cause);
            result.complete(inspection.result("it threw " + Causes.describe(cause)));
        }
    }

    private void cutShort(String why) {
        step.cancel(true);
        sweep.cancelRequests();
        result.complete(inspection.result(why));
    }
}
