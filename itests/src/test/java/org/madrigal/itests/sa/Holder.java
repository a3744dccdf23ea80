package org.madrigal.itests.sa;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.TimeUnit;
import org.madrigal.api.MadPort;
import org.madrigal.client.sa.Hold;
import org.madrigal.client.sa.ReportListener;
import org.madrigal.client.sa.SaClient;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Payload;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.sa.ServiceRecord;
import org.madrigal.wire.smp.Notice;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Runs inside the distribution as a bundle: subscribes, joins and registers, writes down each report, and releases
 * nothing itself. Of several ports it takes the one that serves agents.
 */
public final class Holder implements BundleActivator, ReportListener {
    public static final String GROUP = "ff12:cafe::1234";
    static final String REPORTS = "reports.txt";

    private Path reports;

    @Override
    public void start(BundleContext context) throws Exception {
        reports = Files.writeString(Path.of(context.getProperty("karaf.data"), REPORTS), "");
        MadPort port = context.getServiceReferences(MadPort.class, null).stream()
                .map(context::getService)
                .max(Comparator.comparing(candidate -> candidate.uri().contains("agents=on")))
                .orElseThrow();
        SaClient sa = context.getService(context.getServiceReference(SaClient.class));
        context.registerService(ReportListener.class, this, null);

        Hold<InformInfo> subscription = sa.subscribe(port, InformInfo.allTraps());
        subscription.granted().get(1, TimeUnit.MINUTES);
        Hold<InformInfo> overlapping = sa.subscribe(port, InformInfo.trap(Report.GidChange.GROUP_CREATED));
        overlapping.granted().get(1, TimeUnit.MINUTES);
        Hold<McMemberRecord> membership = sa.join(
                port,
                Query.of(McMemberRecord.TYPE)
                        .where(McMemberRecord.MGID, Gid.parse(GROUP))
                        .where(McMemberRecord.Q_KEY, 0x1234)
                        .where(McMemberRecord.P_KEY, 0xFFFF)
                        .where(McMemberRecord.TRAFFIC_CLASS, 0)
                        .where(McMemberRecord.SL, 0)
                        .where(McMemberRecord.FLOW_LABEL, 0));
        membership.granted().get(1, TimeUnit.MINUTES);
        Hold<ServiceRecord> service = sa.register(
                port,
                Query.of(ServiceRecord.TYPE)
                        .where(ServiceRecord.ID, 0x1000_0000_0000_0042L)
                        .where(ServiceRecord.NAME, Payload.wrap("greeter".getBytes(StandardCharsets.UTF_8)))
                        .where(ServiceRecord.KEY, Payload.wrap(new byte[] {1, 2, 3}))
                        .where(ServiceRecord.data(16).get(1), 0xABC));
        service.granted().get(1, TimeUnit.MINUTES);
    }

    @Override
    public void reported(MadPort port, Report report) {
        Notice notice = report.get(Report.NOTICE);
        try {
            Files.writeString(
                    reports,
                    notice.get(Notice.TRAP_NUMBER) + " "
                            + notice.details(Report.GidChange.TYPE).get(Report.GidChange.GID) + "\n",
                    CREATE,
                    APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void stop(BundleContext context) {}
}
