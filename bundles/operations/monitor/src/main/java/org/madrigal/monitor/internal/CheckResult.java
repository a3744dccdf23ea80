package org.madrigal.monitor.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.madrigal.monitor.Rule;
import org.madrigal.wire.Guid;

/**
 * What one run of a check found.
 *
 * @param couldNotSee accepts the nodes about which the run says nothing, so that their earlier findings stand
 * @param problem why it is incomplete
 */
record CheckResult(Rule rule, List<Fault> found, Predicate<Guid> couldNotSee, Optional<String> problem) {}
