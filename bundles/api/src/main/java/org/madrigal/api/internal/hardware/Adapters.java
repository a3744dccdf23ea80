package org.madrigal.api.internal.hardware;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** The service of a driver that can see all devices of its kind, opened or not. */
public interface Adapters {
    /** The scheme of the driver's port URIs. */
    String scheme();

    /**
     * Asks the devices, so it may block. They come in the order of their names.
     *
     * @param skipped told, in one line each, of the devices and ports that cannot be read
     * @throws IOException if there is no device at all, with the likely cause and its cure
     */
    List<Adapter> list(Consumer<String> skipped) throws IOException;
}
