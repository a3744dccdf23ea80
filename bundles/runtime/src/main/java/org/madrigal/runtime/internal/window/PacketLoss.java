package org.madrigal.runtime.internal.window;

/**
 * The tries of the requests that were answered in the end. A dead node answers none, and so does not count as loss.
 *
 * @param lost the tries that timed out
 */
public record PacketLoss(int lost, int answered) {
    public static final PacketLoss NONE = new PacketLoss(0, 0);

    public PacketLoss plus(PacketLoss other) {
        return new PacketLoss(lost + other.lost, answered + other.answered);
    }

    public int tries() {
        return lost + answered;
    }

    public double percent() {
        return 100.0 * lost / tries();
    }

    /** The chance that so many tries in a row are lost. While there are few answers to judge by, it errs on the high side. */
    double chanceOfLosing(int tries) {
        return Math.pow((lost + 1.0) / (tries() + 2.0), tries);
    }
}
