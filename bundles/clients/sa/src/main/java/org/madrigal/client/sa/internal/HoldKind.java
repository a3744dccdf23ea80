package org.madrigal.client.sa.internal;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.madrigal.api.LocalPort;
import org.madrigal.api.MadPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;
import org.madrigal.wire.sa.Query;

/** What differs between memberships, services and subscriptions. */
interface HoldKind<A extends Attribute<A>> {
    /** What the caller asked for. */
    Query<A> asked();

    /** Holds with equal subjects can share a record at the SA, so their requests are sent one after another. */
    Object subject();

    /** The Set, with the defaults filled in. */
    Query<A> claim(LocalPort local);

    /**
     * The request that undoes a claim. Empty if other holds need all that it claimed.
     *
     * @param others the other claims with this subject that may be in force
     */
    Optional<Request<A>> withdrawal(Query<A> claim, List<Query<A>> others);

    /** Whether the SA keeps one record for two claims with this subject, so that each Set replaces the other's. */
    default boolean replaces(Query<A> claim, Query<A> other) {
        return false;
    }

    /** How long the SA keeps what it granted, if not for ever. */
    default Optional<Duration> lease(A granted) {
        return Optional.empty();
    }

    /** Sends a claim or a withdrawal. */
    default CompletableFuture<A> send(MadPort port, Request<A> request, HoldTable table) {
        return table.transactions().send(port, request);
    }

    static <A extends Attribute<A>, T> Query<A> withDefault(Query<A> query, Field<A, T> field, T value) {
        return query.names(field) ? query : query.where(field, value);
    }
}
