package org.madrigal.agent.sa.internal;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.sa.InformInfo;
import org.madrigal.wire.sa.InformInfoRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.Report;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.Notice;

/** InformInfo subscriptions, and the Reports that are sent to their subscribers. */
final class Subscriptions {
    static final int LIMIT = 1 << 18;
    private static final int FIRST_SECURITY_TRAP = 256;
    private static final int LAST_SECURITY_TRAP = 259;
    private static final int CLASS_MANAGER = 4;

    /** OpenSM's default timeout and retries for a Report. */
    private static final Duration TIMEOUT = Duration.ofMillis(200);

    private static final int RETRIES = 3;

    private final MadPort port;
    private final EndPort smPort;
    private final Map<EndPort, Map<InformInfo, Subscriber>> byPort = new LinkedHashMap<>();
    private int count;

    private record Subscriber(Address address, boolean trusted) {}

    Subscriptions(MadPort port, EndPort smPort) {
        this.port = port;
        this.smPort = smPort;
    }

    Stream<InformInfoRecord> find(Query<InformInfoRecord> query, boolean trusted) {
        return byPort.entrySet().stream()
                .flatMap(owner -> owner.getValue().keySet().stream()
                        .map(inform -> InformInfoRecord.TYPE
                                .builder()
                                .set(InformInfoRecord.SUBSCRIBER, owner.getKey().gid())
                                .set(InformInfoRecord.INFORM_INFO, trusted ? inform : inform.with(InformInfo.QP, 0))
                                .build()))
                .filter(query::matches);
    }

    /** Subscribes or unsubscribes. As with OpenSM, the sender's QP is stored, and unsubscribing must name that QP. */
    void set(SaRequest request) {
        InformInfo inform = request.query(InformInfo.TYPE).values();
        boolean secret = inform.get(InformInfo.IS_GENERIC) != 0 && isSecurityTrap(inform.get(InformInfo.TRAP_NUMBER));
        SaStatusException.unless(
                inform.get(InformInfo.SUBSCRIBE) <= 1 && (request.trusted() || !secret), SaStatus.INVALID_REQUEST);
        Address source = request.exchange().received().source();
        Map<InformInfo, Subscriber> own = byPort.computeIfAbsent(request.caller(), any -> new LinkedHashMap<>());
        if (inform.get(InformInfo.SUBSCRIBE) == 1) {
            InformInfo stored = inform.with(InformInfo.QP, source.qp());
            SaStatusException.unless(count < LIMIT || own.containsKey(stored), SaStatus.NO_RESOURCES);
            count += own.put(stored, new Subscriber(source, request.trusted())) == null ? 1 : 0;
        } else {
            SaStatusException.unless(
                    own.remove(inform.with(InformInfo.SUBSCRIBE, 1)) != null, SaStatus.INVALID_REQUEST);
            count--;
        }
        request.answer(inform);
    }

    void drop(EndPort gone) {
        count -= Optional.ofNullable(byPort.remove(gone)).map(Map::size).orElse(0);
    }

    /** Reports one of the SA's own notices. */
    void announce(int trap, Gid subject) {
        Report.GidChange details = Report.GidChange.TYPE.zero().with(Report.GidChange.GID, subject);
        Notice notice = Notice.generic(Notice.SUBNET_MANAGEMENT, NodeType.UNKNOWN, trap, smPort.lid(), details);
        pass(notice.with(Notice.PRODUCER_TYPE, CLASS_MANAGER), smPort);
    }

    /**
     * Sends a Report for each subscription that covers the notice. Only trusted subscribers get the details of a
     * security trap, since those contain a key.
     */
    void pass(Notice notice, EndPort issuer) {
        Report report = Report.TYPE
                .builder()
                .set(Report.NOTICE, notice)
                .set(Report.ISSUER_GID, issuer.gid())
                .build();
        Report shown = isSecurityTrap(notice.get(Notice.TRAP_NUMBER))
                ? report.with(Report.NOTICE.field(Notice.DETAILS), Payload.EMPTY)
                : report;
        byPort.values()
                .forEach(own -> own.forEach((inform, subscriber) -> {
                    if (inform.covers(report)) {
                        var unused = port.send(Request.of(Method.REPORT, subscriber.trusted() ? report : shown)
                                .to(subscriber.address())
                                .within(TIMEOUT)
                                .retries(RETRIES));
                    }
                }));
    }

    private static boolean isSecurityTrap(int number) {
        return number >= FIRST_SECURITY_TRAP && number <= LAST_SECURITY_TRAP;
    }
}
