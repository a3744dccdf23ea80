package org.madrigal.topology;

import java.io.IOException;

/** A topology file is damaged, contradicts itself or passes a limit. The message starts with the file and line. */
public final class TopologyFormatException extends IOException {
    private static final long serialVersionUID = 1;

    public TopologyFormatException(String message) {
        super(message);
    }
}
