package org.madrigal.monitor.internal.plan;

import java.util.Optional;
import org.madrigal.topology.Port;

/**
 * A cable to touch, or a node that is missing.
 *
 * @param port of the fabric, or of the plan where the fabric has no such cable; no two differences have the same
 * @param cause the port of the difference that this one follows from
 */
public record Difference(Port port, boolean ofNode, String detail, Optional<Port> cause) {}
