package org.madrigal.driver.verbs.internal.host;

/** A port of a device of this host. */
public record PortName(String device, int number) {
    @Override
    public String toString() {
        return device + "/" + number;
    }
}
