package org.madrigal.launcher.internal.client;

import java.io.IOException;

/** Tells whether an instance is still there. */
interface Liveness {
    boolean isAlive() throws IOException;
}
