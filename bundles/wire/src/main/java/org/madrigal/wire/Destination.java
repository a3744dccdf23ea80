package org.madrigal.wire;

/** Where a request goes: to a LID, along a route, or to a fully specified address. */
public sealed interface Destination permits Lid, DirectedRoute, MixedRoute, Address {}
