package org.madrigal.itests.kernel.vhca;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** The host's end of the guest's /dev/vhca. */
final class Wire {
    private final OutputStream toGuest;

    Wire(OutputStream toGuest) {
        this.toGuest = toGuest;
    }

    /** Blocks while the guest is behind, so the wire itself loses nothing. */
    synchronized void send(Frame frame) {
        try {
            toGuest.write(frame.bytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns only by throwing, once the guest is gone. */
    static void receive(InputStream fromGuest, Consumer<Frame> receiver) throws IOException {
        var frames = new DataInputStream(new BufferedInputStream(fromGuest));
        while (true) {
            byte[] content = new byte[Frame.SIZE];
            frames.readFully(content);
            receiver.accept(new Frame(content));
        }
    }
}
