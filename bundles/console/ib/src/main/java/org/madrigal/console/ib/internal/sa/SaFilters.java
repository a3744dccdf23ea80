package org.madrigal.console.ib.internal.sa;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Lid;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The flags of saquery that narrow a query for paths or multicast members. As with the stock tool, most take 0 as "any". */
final class SaFilters {
    String source = "";
    String destination = "";
    private boolean pair;

    @Option(names = "--slid", paramLabel = "<lid>", description = "The source LID of a path.")
    private Lid slid = Lid.UNASSIGNED;

    @Option(names = "--dlid", paramLabel = "<lid>", description = "The destination LID of a path.")
    private Lid dlid = Lid.UNASSIGNED;

    @Option(names = "--mlid", paramLabel = "<lid>", description = "The LID of a group.")
    private Lid mlid = Lid.UNASSIGNED;

    @Option(names = "--sgid", paramLabel = "<gid>", description = "The source GID of a path.")
    private Gid sgid = Gid.ZERO;

    @Option(names = "--dgid", paramLabel = "<gid>", description = "The destination GID of a path.")
    private Gid dgid = Gid.ZERO;

    @Option(names = "--gid", paramLabel = "<gid>", description = "The GID of a member.")
    private Gid gid = Gid.ZERO;

    @Option(names = "--mgid", paramLabel = "<gid>", description = "The GID of a group.")
    private Gid mgid = Gid.ZERO;

    @Option(
            names = {"-r", "--reversible"},
            paramLabel = "<0|1>",
            description = "Whether a path must be reversible.")
    private @Nullable Integer reversible;

    @Option(
            names = {"-n", "--numb_path"},
            paramLabel = "<n>",
            description = "The most paths for each pair of ports.")
    private @Nullable Integer pathCount;

    @Option(names = "--service_id", paramLabel = "<id>", description = "The service that a path is for.")
    private long serviceId;

    @Option(
            names = {"-Q", "--qos_class"},
            paramLabel = "<n>",
            description = "The QoS class of a path.")
    private @Nullable Integer qosClass;

    @Option(names = "--pkey", paramLabel = "<key>", description = "The partition.")
    private int pKey;

    @Option(names = "--sl", paramLabel = "<n>", description = "The service level.")
    private @Nullable Integer level;

    @Option(
            names = {"-M", "--mtu"},
            paramLabel = "<byte>",
            description = "The MTU, with its selector in the top two bits.")
    private int mtu;

    @Option(
            names = {"-R", "--rate"},
            paramLabel = "<byte>",
            description = "The rate, with its selector.")
    private int rate;

    @Option(names = "--pkt_lifetime", paramLabel = "<byte>", description = "The packet lifetime, with its selector.")
    private int lifetime;

    @Option(
            names = {"-T", "--tclass"},
            paramLabel = "<n>",
            description = "The traffic class.")
    private int trafficClass;

    @Option(
            names = {"-F", "--flow_label"},
            paramLabel = "<n>",
            description = "The flow label.")
    private int flowLabel;

    @Option(
            names = {"-H", "--hop_limit"},
            paramLabel = "<n>",
            description = "The hop limit.")
    private @Nullable Integer hopLimit;

    @Option(
            names = {"-q", "--qkey"},
            paramLabel = "<key>",
            description = "The Q_Key of a group.")
    private long qKey;

    @Option(names = "--scope", paramLabel = "<n>", description = "The scope of a group.")
    private int scope;

    @Option(
            names = {"-J", "--join_state"},
            paramLabel = "<bits>",
            description = "The JoinState of a member.")
    private int joinState;

    @Option(
            names = {"-X", "--proxy_join"},
            paramLabel = "<0|1>",
            description = "Whether another port joined for a member.")
    private @Nullable Integer proxyJoin;

    @Option(names = "--src-to-dst", paramLabel = "<src:dst>", description = "The paths between two names or LIDs.")
    void betweenLids(String text) {
        List<String> ends = ends(text, ":");
        source = ends.get(0);
        destination = ends.get(1);
    }

    @Option(names = "--sgid-to-dgid", paramLabel = "<sgid-dgid>", description = "The paths between two GIDs.")
    void betweenGids(String text) {
        List<String> ends = ends(text, "-");
        try {
            sgid = Gid.parse(ends.get(0));
            dgid = Gid.parse(ends.get(1));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(new CommandLine(this), e.getMessage(), e);
        }
    }

    boolean asksForPath() {
        return pair;
    }

    Query<PathRecord> paths() {
        return new Narrowing<>(PathRecord.TYPE)
                .unless(0L, PathRecord.SERVICE_ID, serviceId)
                .unless(Gid.ZERO, PathRecord.SGID, sgid)
                .unless(Gid.ZERO, PathRecord.DGID, dgid)
                .unless(Lid.UNASSIGNED, PathRecord.SLID, slid)
                .unless(Lid.UNASSIGNED, PathRecord.DLID, dlid)
                .unless(0, PathRecord.FLOW_LABEL, flowLabel)
                .unless(0, PathRecord.TRAFFIC_CLASS, trafficClass)
                .unless(0, PathRecord.P_KEY, pKey)
                .ifGiven(PathRecord.HOP_LIMIT, hopLimit)
                .ifGiven(PathRecord.REVERSIBLE, reversible)
                .ifGiven(
                        PathRecord.PATH_COUNT,
                        pathCount == null && pair ? Integer.valueOf(PathRecord.PATH_COUNT.max()) : pathCount)
                .ifGiven(PathRecord.SL, level)
                .ifGiven(PathRecord.QOS_CLASS, qosClass)
                .selecting(PathRecord.MTU_SELECTOR, PathRecord.MTU, mtu)
                .selecting(PathRecord.RATE_SELECTOR, PathRecord.RATE, rate)
                .selecting(PathRecord.LIFETIME_SELECTOR, PathRecord.LIFETIME, lifetime)
                .query;
    }

    Query<McMemberRecord> members() {
        return new Narrowing<>(McMemberRecord.TYPE)
                .unless(Gid.ZERO, McMemberRecord.MGID, mgid)
                .unless(Gid.ZERO, McMemberRecord.PORT_GID, gid)
                .unless(Lid.UNASSIGNED, McMemberRecord.MLID, mlid)
                .unless(0L, McMemberRecord.Q_KEY, qKey)
                .unless(0, McMemberRecord.TRAFFIC_CLASS, trafficClass)
                .unless(0, McMemberRecord.P_KEY, pKey)
                .unless(0, McMemberRecord.FLOW_LABEL, flowLabel)
                .unless(0, McMemberRecord.SCOPE, scope)
                .unless(0, McMemberRecord.JOIN_STATE, joinState)
                .ifGiven(McMemberRecord.SL, level)
                .ifGiven(McMemberRecord.HOP_LIMIT, hopLimit)
                .ifGiven(McMemberRecord.PROXY_JOIN, proxyJoin)
                .selecting(McMemberRecord.MTU_SELECTOR, McMemberRecord.MTU, mtu)
                .selecting(McMemberRecord.RATE_SELECTOR, McMemberRecord.RATE, rate)
                .selecting(McMemberRecord.LIFETIME_SELECTOR, McMemberRecord.LIFETIME, lifetime)
                .query;
    }

    private List<String> ends(String text, String separator) {
        List<String> ends = List.of(text.split(separator, 2));
        if (ends.size() != 2) {
            throw new ParameterException(
                    new CommandLine(this), "'" + text + "' needs a '" + separator + "' between source and destination");
        }
        pair = true;
        return ends;
    }

    private static final class Narrowing<A extends Attribute<A>> {
        Query<A> query;

        Narrowing(AttributeType<A> type) {
            query = Query.of(type);
        }

        <T> Narrowing<A> ifGiven(Field<A, T> field, @Nullable T value) {
            query = value == null ? query : query.where(field, value);
            return this;
        }

        <T> Narrowing<A> unless(T any, Field<A, T> field, T value) {
            return ifGiven(field, any.equals(value) ? null : value);
        }

        Narrowing<A> selecting(IntField<A> selector, IntField<A> field, int both) {
            return both == 0 ? this : ifGiven(selector, both >> field.width()).ifGiven(field, both & field.max());
        }
    }
}
