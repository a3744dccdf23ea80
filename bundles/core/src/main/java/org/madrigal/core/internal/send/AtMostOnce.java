package org.madrigal.core.internal.send;

import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;

/** The methods that change something, and so must not run twice. */
public final class AtMostOnce {
    private AtMostOnce() {}

    public static boolean appliesTo(Mad request) {
        Method method = request.method();
        return method.equals(Method.SET) || method.equals(Method.DELETE);
    }
}
