package org.madrigal.settings.internal.file;

/** A settings file cannot be read at all. The message follows the file's name, and quotes nothing of the file. */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1;

    UnreadableException(String message) {
        super(message);
    }
}
