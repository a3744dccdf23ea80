package org.madrigal.api.internal.hardware;

import java.util.concurrent.CompletableFuture;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/** A port whose QP1 is shared with other programs, where each class and method has one holder. Any thread may call it. */
@FunctionalInterface
public interface RequestClaims {
    /**
     * Takes these requests for as long as the port is open, unless it has them already. The future completes on the
     * event loop, and fails with an IOException if another program has them.
     */
    CompletableFuture<Void> claim(MadClass madClass, Method method);
}
