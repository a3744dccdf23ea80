package org.madrigal.monitor.internal;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.madrigal.runtime.internal.log.Causes;
import org.madrigal.runtime.internal.log.RateLimitedLog;

/** One run of one check: its code, then its requests, then its consumers, until it asks no more. Only the monitor's loop uses it. */
final class CheckRun {
    /** On top of the time that one request to a dead node takes. */
    static final Duration LIMIT = Duration.ofSeconds(10);

    private static final RateLimitedLog LOG = new RateLimitedLog(CheckRun.class);

    private final HostedCheck check;
    private final Sweep.Context context;
    private final Settings settings;
    private final SweepInspection inspection;
    private final CompletableFuture<CheckResult> result = new CompletableFuture<>();
    private Future<?> step = CompletableFuture.completedFuture(0);
    private int requests;

    CheckRun(HostedCheck check, Sweep.Context context, Settings settings, SweepFacts facts) {
        this.check = check;
        this.context = context;
        this.settings = settings;
        inspection = new SweepInspection(check.rule(), facts);
    }

    /** The future completes on the loop, whatever the check does. */
    CompletableFuture<CheckResult> start() {
        if (check.isStuck()) {
            return CompletableFuture.completedFuture(inspection.result("an earlier run has still not returned"));
        }
        Duration limit = LIMIT.plus(
                settings.discovery().timeout().multipliedBy(settings.discovery().retries() + 1L));
        var timer = context.loop()
                .schedule(limit.toNanos(), () -> cutShort("it did not end within " + limit.toSeconds() + " s"));
        var unused = result.whenComplete((done, failure) -> timer.cancel());
        call(code -> code.run(inspection));
        return result;
    }

    int requests() {
        return requests;
    }

    void cancel() {
        step.cancel(true);
        result.cancel(false);
    }

    private void call(HostedCheck.Code code) {
        step = check.call(
                code, thrown -> context.loop().execute(() -> thrown.ifPresentOrElse(this::threw, this::send)));
    }

    private void send() {
        List<RequestSequence> asked = inspection.takeRequests();
        if (asked.isEmpty() || result.isDone()) {
            result.complete(inspection.result());
            return;
        }
        requests += asked.size();
        CompletableFuture<Void> sent = new SequenceSender(context.port(), context.loop(), settings, asked)
                .start(settings.discovery().window());
        step = sent;
        var unused = sent.whenCompleteAsync(
                (done, failure) -> {
                    if (failure != null) {
                        cutShort(Causes.describe(failure));
                    } else if (!result.isDone()) {
                        call(code -> inspection.takeAnswers().forEach(Runnable::run));
                    }
                },
                context.loop());
    }

    private void threw(Throwable cause) {
        if (!result.isDone()) {
            LOG.error("The check " + check.rule().kind() + " failed", cause);
            result.complete(inspection.result("it threw " + Causes.describe(cause)));
        }
    }

    private void cutShort(String why) {
        step.cancel(true);
        result.complete(inspection.result(why));
    }
}
