package org.madrigal.launcher.internal.control;

/** The answer to a request is a run of frames, each a kind byte and an int. Output frames then hold that many bytes. */
public final class Frame {
    public static final byte OUT = 'o';
    public static final byte ERR = 'e';

    /** The last frame, whose int is the exit status. */
    public static final byte EXIT = 'x';

    public static final int HEADER_BYTES = Byte.BYTES + Integer.BYTES;

    private Frame() {}
}
