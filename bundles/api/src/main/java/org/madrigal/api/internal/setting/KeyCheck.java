package org.madrigal.api.internal.setting;

import org.madrigal.wire.Unsigned;

/** The syntax of an M_Key or an SM_Key. */
public final class KeyCheck implements ValueCheck {
    @Override
    public boolean accepts(String text) {
        try {
            Unsigned.parse("the key", text);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    @Override
    public String expected() {
        return "an unsigned number of up to 64 bits";
    }
}
