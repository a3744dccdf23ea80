package org.madrigal.api;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Address;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadBuilder;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.MixedRoute;

/**
 * A MAD, where it goes, how long to wait and what the response means. Immutable: each method gives a changed copy.
 *
 * <pre>{@code
 * port.send(Request.get(PortInfo.TYPE).modifier(3).to(Lid.of(12)).within(Duration.ofMillis(200)))
 * }</pre>
 *
 * A request is tried three times, for a second each, unless it says otherwise. An SMP with no destination goes to the
 * local port.
 *
 * @param <T> what the response is decoded to
 */
public final class Request<T> {
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(30);
    private static final Decoder<Boolean> SENT = (request, response) -> true;

    private final Mad mad;
    private final @Nullable Address destination;
    private final Options options;
    private final @Nullable String attributeName;
    private final @Nullable ClassFormat format;
    private final Decoder<T> decoder;

    private Request(
            Mad mad,
            @Nullable Address destination,
            Options options,
            @Nullable String attributeName,
            @Nullable ClassFormat format,
            Decoder<T> decoder) {
        this.mad = mad;
        this.destination = destination;
        this.options = options;
        this.attributeName = attributeName;
        this.format = format;
        this.decoder = decoder;
    }

    /** Gets an attribute. A response with a bad status fails the request, here and in the other typed forms. */
    public static <A extends Attribute<A>> Request<A> get(AttributeType<A> type) {
        return typed(Mad.builder(type.madClass(), Method.GET, type.id()).build(), type);
    }

    /** Gets an attribute whose own fields select what is read, as PortSelect does. */
    public static <A extends Attribute<A>> Request<A> get(A selector) {
        return of(Method.GET, selector);
    }

    /** Sets an attribute, and gives what the agent says that it now is. */
    public static <A extends Attribute<A>> Request<A> set(A value) {
        return of(Method.SET, value);
    }

    /** Sends an attribute by any method, with RMPP if one packet cannot hold it, and reads the response as the same attribute. */
    public static <A extends Attribute<A>> Request<A> of(Method method, A value) {
        AttributeType<A> type = value.type();
        MadBuilder mad = Mad.builder(type.madClass(), method, type.id()).data(value);
        return typed((type.fitsOnePacket() ? mad : mad.rmpp(true)).build(), type);
    }

    /** Sends any MAD, and gives the response whatever its status. */
    public static Request<Received> of(Mad mad) {
        return new Request<>(mad, null, Options.DEFAULT, null, null, (request, response) -> response);
    }

    private static <A extends Attribute<A>> Request<A> typed(Mad mad, AttributeType<A> type) {
        var typed = new Request<>(
                mad, null, Options.DEFAULT, type.name(), type.format(), ifGood(response -> type.read(response.mad())));
        return mad.madClass().isSmp() ? typed.to(DirectedRoute.LOCAL) : typed;
    }

    /** Reads the response as another attribute than the one that is sent. */
    public <R extends Attribute<R>> Request<R> answeredBy(AttributeType<R> type) {
        return decoding(response -> type.read(response.mad()));
    }

    /** Reads the response as a table, which {@link org.madrigal.api.agent.Exchange#replyTable} sends. One that is cut short fails. */
    public <R extends Attribute<R>> Request<List<R>> answeredByTable(AttributeType<R> type) {
        return decoding(response -> {
            if (response.isCutShort()) {
                throw new IllegalArgumentException("only the start of the table came");
            }
            return type.readTable(response.mad());
        });
    }

    /**
     * Is sent once, and awaits no response, whatever {@link #within} says. The future completes with true once the MAD has
     * left, which says nothing of its arrival.
     */
    public Request<Boolean> oneWay() {
        return new Request<>(mad, destination, within(Duration.ZERO).options, attributeName, format, SENT);
    }

    /**
     * Decodes a response with a good status by this function; one with a bad status fails the request. The function
     * runs where the future completes, and what it throws fails the request too.
     */
    public <U> Request<U> decoding(Function<Received, U> function) {
        return new Request<>(mad, destination, options, attributeName, format, ifGood(function));
    }

    private static <U> Decoder<U> ifGood(Function<Received, U> function) {
        return (request, response) -> {
            if (!response.mad().status().isOk()) {
                throw new MadException(request, response);
            }
            return function.apply(response);
        };
    }

    /** Names the attribute in error messages. */
    public Request<T> named(String attribute) {
        return new Request<>(mad, destination, options, attribute, format, decoder);
    }

    /**
     * A LID or a route also picks the SMP class, and a LID is reached in the default partition. An {@link Address} is used as it is, and leaves the MAD alone.
     *
     * @throws IllegalArgumentException for a route, unless this is an SMP
     */
    public Request<T> to(Destination target) {
        if (target instanceof Lid lid) {
            return mad.madClass().isSmp()
                    ? addressed(lidRouted(), Address.smi(lid))
                    : toDefaultPartition(Address.gsi(lid));
        }
        if (target instanceof DirectedRoute route) {
            return addressed(mad.toBuilder().route(route).build(), Address.smi(Lid.PERMISSIVE));
        }
        if (target instanceof MixedRoute mixed) {
            MadBuilder routed = mad.toBuilder().route(mixed.route());
            return addressed(
                    routed.set(Header.DR_SLID, mixed.returnTo().value()).build(), Address.smi(mixed.start()));
        }
        return new Request<>(mad, (Address) target, options.inDefaultPartition(false), attributeName, format, decoder);
    }

    /**
     * As {@link #to}, but a P_Key index of 0 stands for the default partition, wherever the port's table has that when
     * the request is sent. Any other index is used as it is.
     */
    public Request<T> toDefaultPartition(Address target) {
        Options marked = options.inDefaultPartition(target.pKeyIndex() == 0 && target.qp() != 0);
        return new Request<>(mad, target, marked, attributeName, format, decoder);
    }

    /** The attribute modifier, of 32 bits: for most SMPs a port or a block. */
    public Request<T> modifier(long modifier) {
        return addressed(mad.with(Header.ATTRIBUTE_MODIFIER, modifier), destination);
    }

    /**
     * The M_Key of an SMP, the SM_Key of an SA request, or the key that the attribute's {@link ClassFormat} declares.
     *
     * @throws IllegalArgumentException for any other class
     */
    public Request<T> key(long key) {
        ClassFormat keyed = format != null ? format : ClassFormat.of(mad.madClass());
        return addressed(keyed.withKey(mad, key), destination);
    }

    /**
     * How long each try waits for its response. With zero no response is awaited, which needs {@link #oneWay} or a {@link MadClient}. The
     * wait starts when the packet leaves.
     *
     * @throws IllegalArgumentException unless it is from zero to 30 days
     */
    public Request<T> within(Duration timeout) {
        if (timeout.isNegative() || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
            throw new IllegalArgumentException("a timeout must be from zero to 30 days, not " + timeout);
        }
        return isOneWay()
                ? this
                : with(new Options(
                        timeout,
                        options.retries,
                        options.redirects,
                        options.busy,
                        options.source,
                        options.defaultPartition));
    }

    /** How often to try again. A retry repeats the same bytes, so a Set can be carried out twice. */
    public Request<T> retries(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of retries cannot be " + count);
        }
        return with(new Options(
                options.timeout, count, options.redirects, options.busy, options.source, options.defaultPartition));
    }

    /** Takes a redirect as the response, instead of following it. */
    public Request<T> seeingRedirects() {
        return with(new Options(
                options.timeout, options.retries, false, options.busy, options.source, options.defaultPartition));
    }

    /** Takes Busy as the response, instead of waiting and asking again. */
    public Request<T> seeingBusy() {
        return with(new Options(
                options.timeout, options.retries, options.redirects, false, options.source, options.defaultPartition));
    }

    /** Sends from a further queue pair instead of QP1. */
    public Request<T> from(QueuePair queuePair) {
        return with(new Options(
                options.timeout,
                options.retries,
                options.redirects,
                options.busy,
                queuePair,
                options.defaultPartition));
    }

    public Mad mad() {
        return mad;
    }

    public Optional<Address> destination() {
        return Optional.ofNullable(destination);
    }

    /** Whether the port's {@linkplain LocalPort#defaultPKeyIndex default P_Key index} takes the place of the destination's. */
    public boolean isInDefaultPartition() {
        return options.defaultPartition;
    }

    public Duration timeout() {
        return options.timeout;
    }

    public int retries() {
        return options.retries;
    }

    public boolean isOneWay() {
        return SENT.equals(decoder);
    }

    public boolean followsRedirects() {
        return options.redirects;
    }

    public boolean waitsOnBusy() {
        return options.busy;
    }

    public Optional<QueuePair> source() {
        return Optional.ofNullable(options.source);
    }

    /**
     * What a response to this request means.
     *
     * @throws MadException for a bad status, or data that cannot be decoded
     */
    public T decode(Received response) {
        try {
            return decoder.decode(this, response);
        } catch (MadException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new MadException(this, MadException.Reason.FAILED, "bad response: " + e.getMessage(), e);
        }
    }

    /** Such as {@code Get(PortInfo 3) to LID 12}. */
    @Override
    public String toString() {
        String attribute = attributeName != null
                ? attributeName
                : "class %s attribute 0x%04x".formatted(mad.madClass(), mad.attributeId());
        String text = mad.method() + "(" + attribute + (mad.modifier() == 0 ? "" : " " + mad.modifier()) + ")";
        if (destination == null) {
            return text;
        }
        if (!mad.isDirected()) {
            return text + " to " + destination;
        }
        return text + " to route " + mad.route() + (destination.lid().isPermissive() ? "" : " from " + destination);
    }

    private Mad lidRouted() {
        if (!mad.isDirected()) {
            return mad;
        }
        return Mad.builder(MadClass.SMP, mad.method(), mad.attributeId())
                .modifier(mad.modifier())
                .set(Header.M_KEY, mad.get(Header.M_KEY))
                .data(mad.data())
                .build();
    }

    private Request<T> addressed(Mad newMad, @Nullable Address address) {
        return new Request<>(newMad, address, options, attributeName, format, decoder);
    }

    private Request<T> with(Options changed) {
        return new Request<>(mad, destination, changed, attributeName, format, decoder);
    }

    private record Options(
            Duration timeout,
            int retries,
            boolean redirects,
            boolean busy,
            @Nullable QueuePair source,
            boolean defaultPartition) {
        static final Options DEFAULT = new Options(Duration.ofSeconds(1), 2, true, true, null, false);

        Options inDefaultPartition(boolean wanted) {
            return wanted == defaultPartition ? this : new Options(timeout, retries, redirects, busy, source, wanted);
        }
    }

    private interface Decoder<T> {
        T decode(Request<?> request, Received response);
    }
}
