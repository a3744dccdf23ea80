package org.madrigal.wire;

/**
 * By LID to a switch, and from there along a directed route.
 *
 * @param returnTo the requester's own LID, which that switch sends the response to
 */
public record MixedRoute(Lid start, DirectedRoute route, Lid returnTo) implements Destination {}
