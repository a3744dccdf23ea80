package org.madrigal.agent.sa.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.IntField;
import org.madrigal.wire.sa.McMemberRecord;
import org.madrigal.wire.sa.MultiPathRecord;
import org.madrigal.wire.sa.PathRecord;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;
import org.madrigal.wire.sa.Selector;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.PortInfo;

/** The MTU, rate and packet lifetime of a link, path or group, as the SA codes them. */
record PathParameters(int mtu, int rate, int lifetime) {
    /** OpenSM's default PacketLifeTime, about a second. */
    static final int LIFETIME = 18;

    private static final int FIRST_RATE = 2;

    /** In Mb/s, by code from {@link #FIRST_RATE}. The codes are not in the order of speed. */
    private static final List<Integer> RATES = List.of(
            2500, 10_000, 30_000, 5000, 20_000, 40_000, 60_000, 80_000, 120_000, 14_000, 56_000, 112_000, 168_000,
            25_000, 100_000, 200_000, 300_000, 28_000, 50_000, 400_000, 600_000, 800_000, 1_200_000);

    private static final List<Integer> MTU_CODES = List.of(1, 2, 3, 4, 5);
    private static final List<Integer> RATE_CODES = IntStream.range(FIRST_RATE, FIRST_RATE + RATES.size())
            .boxed()
            .sorted(Comparator.comparing(PathParameters::megabits))
            .toList();

    /** The MTU, rate and lifetime fields of one record type, each with its selector. */
    record Fields<A extends Attribute<A>>(SelectorField<A> mtu, SelectorField<A> rate, SelectorField<A> lifetime) {
        static final Fields<PathRecord> PATH = new Fields<>(
                new SelectorField<>(PathRecord.MTU_SELECTOR, PathRecord.MTU),
                new SelectorField<>(PathRecord.RATE_SELECTOR, PathRecord.RATE),
                new SelectorField<>(PathRecord.LIFETIME_SELECTOR, PathRecord.LIFETIME));
        static final Fields<MultiPathRecord> MULTIPATH = new Fields<>(
                new SelectorField<>(MultiPathRecord.MTU_SELECTOR, MultiPathRecord.MTU),
                new SelectorField<>(MultiPathRecord.RATE_SELECTOR, MultiPathRecord.RATE),
                new SelectorField<>(MultiPathRecord.LIFETIME_SELECTOR, MultiPathRecord.LIFETIME));
        static final Fields<McMemberRecord> GROUP = new Fields<>(
                new SelectorField<>(McMemberRecord.MTU_SELECTOR, McMemberRecord.MTU),
                new SelectorField<>(McMemberRecord.RATE_SELECTOR, McMemberRecord.RATE),
                new SelectorField<>(McMemberRecord.LIFETIME_SELECTOR, McMemberRecord.LIFETIME));

        PathParameters read(A record) {
            return new PathParameters(record.get(mtu.value()), record.get(rate.value()), record.get(lifetime.value()));
        }

        Attribute.Builder<A> write(Attribute.Builder<A> record, PathParameters parameters) {
            List.of(mtu, rate, lifetime).forEach(choice -> record.set(choice.selector(), Selector.EXACTLY.code()));
            return record.set(mtu.value(), parameters.mtu())
                    .set(rate.value(), parameters.rate())
                    .set(lifetime.value(), parameters.lifetime());
        }

        /** The query without these fields, so that the rest can be matched by equality. */
        Query<A> strip(Query<A> query) {
            Query<A> rest = query;
            for (SelectorField<A> choice : List.of(mtu, rate, lifetime)) {
                rest = rest.without(choice.selector()).without(choice.value());
            }
            return rest;
        }

        void validate(Query<A> query) {
            SaStatusException.unless(
                    mtu.isAmong(query, MTU_CODES) && rate.isAmong(query, RATE_CODES), SaStatus.INVALID_REQUEST);
        }

        /** Whether the query's selectors accept exactly these parameters. */
        boolean accepts(Query<A> query, PathParameters parameters) {
            return mtu.accepts(query, parameters.mtu(), code -> code)
                    && rate.accepts(query, parameters.rate(), PathParameters::megabits)
                    && lifetime.accepts(query, parameters.lifetime(), code -> code);
        }

        /** The best parameters up to {@code limit} that the query accepts. A path can be used below its capacity. */
        Optional<PathParameters> select(Query<A> query, PathParameters limit) {
            Optional<Integer> chosenRate = rate.best(query, RATE_CODES, limit.rate(), PathParameters::megabits);
            Optional<Integer> chosenLifetime = lifetime.best(
                    query, IntStream.rangeClosed(0, limit.lifetime()).boxed().toList(), limit.lifetime(), code -> code);
            return mtu.best(query, MTU_CODES, limit.mtu(), code -> code)
                    .filter(any -> chosenRate.isPresent() && chosenLifetime.isPresent())
                    .map(chosenMtu -> new PathParameters(chosenMtu, chosenRate.get(), chosenLifetime.get()));
        }
    }

    /** As with OpenSM, a value counts only if the query names its selector too. */
    record SelectorField<A extends Attribute<A>>(IntField<A> selector, IntField<A> value) {
        boolean isAmong(Query<A> query, List<Integer> codes) {
            return selectorIn(query) == Selector.BEST
                    || codes.contains(query.values().get(value));
        }

        boolean accepts(Query<A> query, int code, IntUnaryOperator size) {
            int difference =
                    size.applyAsInt(code) - size.applyAsInt(query.values().get(value));
            return switch (selectorIn(query)) {
                case GREATER -> difference > 0;
                case LESS -> difference < 0;
                case EXACTLY -> difference == 0;
                case BEST -> true;
            };
        }

        Optional<Integer> best(Query<A> query, List<Integer> ascending, int limit, IntUnaryOperator size) {
            if (accepts(query, limit, size)) {
                return Optional.of(limit);
            }
            return ascending.stream()
                    .filter(code -> size.applyAsInt(code) < size.applyAsInt(limit) && accepts(query, code, size))
                    .reduce((less, more) -> more);
        }

        private Selector selectorIn(Query<A> query) {
            return query.get(selector)
                    .filter(any -> query.names(value))
                    .map(Selector::of)
                    .orElse(Selector.BEST);
        }
    }

    static PathParameters of(EndPort owner, int port) {
        PortInfo info = owner.node().portInfo(port);
        int laneMegabits = switch (LinkSpeed.active(info, owner.info())) {
            case UNKNOWN, SDR -> 2500;
            case DDR -> 5000;
            case QDR, FDR10 -> 10_000;
            case FDR -> 14_000;
            case EDR -> 25_000;
            case HDR -> 50_000;
            case NDR -> 100_000;
            case XDR -> 200_000;
        };
        int total = laneMegabits * LinkWidth.active(info).lanes();
        int rate = RATE_CODES.stream().filter(code -> megabits(code) <= total).reduce(FIRST_RATE, (less, more) -> more);
        return new PathParameters(info.get(PortInfo.MTU_CAP), rate, LIFETIME);
    }

    /** The lower MTU and the lower rate of the two. */
    PathParameters and(PathParameters other) {
        return new PathParameters(
                Math.min(mtu, other.mtu), megabits(rate) <= megabits(other.rate) ? rate : other.rate, lifetime);
    }

    private static int megabits(int rate) {
        return rate >= FIRST_RATE && rate < FIRST_RATE + RATES.size() ? RATES.get(rate - FIRST_RATE) : 0;
    }
}
