package org.madrigal.console.ib.internal.node;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.MadException;
import org.madrigal.api.Request;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.console.internal.text.Failures;
import org.madrigal.console.internal.text.Text;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Printable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "ib:ibping", description = "Ping a port that runs Madrigal or ibping -S, until Ctrl-C or a count.")
@Unsupported({"-S", "--Server", "-D", "--Direct"})
public final class PingCommand extends IbCommand {
    private static final int PING_CLASS = 0x32;

    @Parameters(paramLabel = ADDRESS, description = ROUTED_ADDRESS)
    private String address = "";

    @Option(
            names = {"-c", "--count"},
            paramLabel = "<num>",
            description = "Stop after this many pings.")
    private long count = Long.MAX_VALUE;

    @Option(
            names = {"-f", "--flood"},
            description = "Ping with no pause, and show only the statistics.")
    private boolean flood;

    @Option(
            names = {"-o", "--oui"},
            paramLabel = "<oui>",
            description = "Use this OUI instead of 0x001405.")
    private int oui = 0x001405;

    private final LongSummaryStatistics roundTrips = new LongSummaryStatistics();
    private long lost;
    private String host = "";
    private String problem = "";

    @Override
    protected void run() throws Exception {
        Target target = target(address);
        Request<String> ping = Request.of(Mad.builder(MadClass.vendor(PING_CLASS, oui), Method.GET, 0)
                        .build())
                .named("ping")
                .decoding(response -> Text.of(response.mad().data()))
                .toDefaultPartition(target.gsi());
        long start = System.nanoTime();
        try {
            for (long sent = 0; Long.compareUnsigned(sent, count) < 0; sent++) {
                TimeUnit.SECONDS.sleep(flood || sent == 0 ? 0 : 1);
                ping(ping, target);
            }
        } finally {
            summarize(target, System.nanoTime() - start);
        }
        if (lost > 0 && roundTrips.getCount() == 0) {
            throw new CommandFailure(problem);
        }
    }

    private void ping(Request<String> ping, Target target) throws InterruptedException {
        long start = System.nanoTime();
        try {
            host = ask(ping);
        } catch (MadException e) {
            lost++;
            problem = Failures.describe(e);
            return;
        }
        long nanos = System.nanoTime() - start;
        roundTrips.accept(nanos);
        if (!flood && !json()) {
            out().print("Pong from " + Printable.of(host) + " (" + target + "): time " + millis(nanos) + " ms\n");
            out().flush();
        }
    }

    private void summarize(Target target, long nanos) throws IOException {
        long received = roundTrips.getCount();
        long sent = received + lost;
        var result = new Statistics(
                host,
                sent,
                received,
                sent == 0 ? 0 : lost * 100 / sent,
                TimeUnit.NANOSECONDS.toMillis(nanos),
                millis(received == 0 ? 0 : roundTrips.getMin()),
                millis((long) roundTrips.getAverage()),
                millis(Math.max(0, roundTrips.getMax())));
        report(
                result,
                () -> out().printf(
                                Locale.ROOT,
                                """

                --- %s (%s) ibping statistics ---
                %d packets transmitted, %d received, %d%% packet loss, time %d ms
                rtt min/avg/max = %s/%s/%s ms
                """,
                                Printable.of(host),
                                target,
                                sent,
                                received,
                                result.lossPercent(),
                                result.timeMillis(),
                                result.minMillis(),
                                result.avgMillis(),
                                result.maxMillis()));
    }

    private static BigDecimal millis(long nanos) {
        return BigDecimal.valueOf(TimeUnit.NANOSECONDS.toMicros(nanos), 3);
    }

    record Statistics(
            String host,
            long transmitted,
            long received,
            long lossPercent,
            long timeMillis,
            BigDecimal minMillis,
            BigDecimal avgMillis,
            BigDecimal maxMillis) {}
}
