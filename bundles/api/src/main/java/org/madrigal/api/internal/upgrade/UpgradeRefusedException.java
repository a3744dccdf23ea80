package org.madrigal.api.internal.upgrade;

/** The message names the agent and the cause, in one line. */
public final class UpgradeRefusedException extends Exception {
    private static final long serialVersionUID = 1L;

    public UpgradeRefusedException(String message) {
        super(message);
    }
}
