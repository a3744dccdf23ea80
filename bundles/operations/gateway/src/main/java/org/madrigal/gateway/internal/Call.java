package org.madrigal.gateway.internal;

import java.nio.ByteBuffer;

/** What the preload library asks of the gateway. Each call but a Post gets one reply. */
sealed interface Call {
    /**
     * The first call on every connection.
     *
     * @param port a URI, or empty for the instance's first port
     * @param node a name or GUID, or empty for that port itself
     */
    record Hello(String program, int pid, String port, String node) implements Call {}

    /** Asks for what libibumad would read from sysfs. */
    record Describe() implements Call {}

    /** Opens a descriptor and gives its number. From then on the connection carries its messages alone. */
    record Open() implements Call {}

    /** Makes this connection the one for an open descriptor's calls. */
    record Control(int descriptor) implements Call {}

    record Register(Registration wanted) implements Call {}

    record Unregister(int agent) implements Call {}

    /** What a program would write to the device: a header and a message. */
    record Send(ByteBuffer written) implements Call {}

    /** A Send whose result the program does not wait for. */
    record Post(ByteBuffer written) implements Call {}

    /** Holds the issm device until the connection closes. */
    record HoldIssm(boolean waits) implements Call {}
}
