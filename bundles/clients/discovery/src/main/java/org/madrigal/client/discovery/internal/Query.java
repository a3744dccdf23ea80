package org.madrigal.client.discovery.internal;

import java.util.function.Consumer;
import org.madrigal.api.MadException;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.DirectedRoute;

/** An SMP to send, and what to do with its answer or the lack of one. */
record Query<A extends Attribute<A>>(
        AttributeType<A> attribute,
        int modifier,
        DirectedRoute route,
        Consumer<A> answered,
        Consumer<MadException> failed) {}
