package org.madrigal.driver.verbs.internal.abi;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import jnr.ffi.LibraryLoader;

/** Binds each library once, when it is first needed, so that the bundle also runs on a host that lacks it. */
final class Libraries {
    private static final Map<Class<?>, Object> BOUND = new HashMap<>();

    private Libraries() {}

    static synchronized <T> T load(Class<T> type, String file, String packages) throws IOException {
        try {
            return type.cast(BOUND.computeIfAbsent(
                    type,
                    unbound -> LibraryLoader.create(type).failImmediately().load(file)));
        } catch (UnsatisfiedLinkError e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new IOException("cannot load " + file + ": install " + packages + " [" + cause + "]", e);
        }
    }
}
