package org.madrigal.api.agent;

import java.util.OptionalInt;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/**
 * The requests of one class and method, for one attribute or for all.
 *
 * @param attributeId empty for all
 */
public record Claim(MadClass madClass, Method method, OptionalInt attributeId) {
    /**
     * Refuses what no agent can serve.
     *
     * @throws IllegalArgumentException for a reserved class, a vendor class with no OUI, or a method that is a response
     */
    public Claim {
        int id = madClass.id();
        if (id == 0 || (id >= 0x50 && !madClass.isSmp())) {
            throw new IllegalArgumentException("class " + madClass + " is reserved");
        }
        if (madClass.hasOui() && madClass.oui() == 0) {
            throw new IllegalArgumentException("a claim on vendor class 0x%02x needs an OUI".formatted(id));
        }
        if (method.isResponse()) {
            throw new IllegalArgumentException(method + " is a response, which goes to whoever sent the request");
        }
        if (attributeId.orElse(0) >>> 16 != 0) {
            throw new IllegalArgumentException("an attribute ID must be 0 to 65535, not " + attributeId.getAsInt());
        }
    }

    /** Whether every request that the other claims is claimed by this one too. */
    public boolean covers(Claim other) {
        return madClass.equals(other.madClass)
                && method.equals(other.method)
                && (attributeId.isEmpty() || attributeId.equals(other.attributeId));
    }

    @Override
    public String toString() {
        String attribute = attributeId.isEmpty() ? "*" : "0x%04x".formatted(attributeId.getAsInt());
        return madClass + " " + method + "(" + attribute + ")";
    }
}
