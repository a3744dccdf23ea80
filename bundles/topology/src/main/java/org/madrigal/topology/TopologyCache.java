package org.madrigal.topology;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.madrigal.topology.internal.Source;

/**
 * The binary file of {@code ibnetdiscover --cache}, which unlike the text holds every port's PortInfo. It is version 1
 * of the stock tools' format, so each reads the other's. After the end of that format comes a part with a version of its
 * own, which keeps what the stock tools lose: FDR10, and routes.
 */
public final class TopologyCache {
    private TopologyCache() {}

    /** Any topology can be saved, however much of it is unknown. */
    public static byte[] toBytes(Topology topology) {
        return new CacheWriter(topology).write();
    }

    /** Whether the file starts as a cache does. */
    public static boolean isCache(Path file) throws IOException {
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return CacheFormat.hasMagic(bytes.readNBytes(Integer.BYTES));
        }
    }

    /**
     * Reads a file.
     *
     * @throws TopologyFormatException if it is damaged, cut off or of another version
     */
    public static Topology read(Path file) throws IOException {
        var source = new Source(file.toString(), warning -> {}, TopologyFormatException::new);
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return new CacheReader(
                            source,
                            source.bounded(bytes, "a cache", CacheFormat.MAX_BYTES)
                                    .readAllBytes())
                    .read();
        }
    }
}
