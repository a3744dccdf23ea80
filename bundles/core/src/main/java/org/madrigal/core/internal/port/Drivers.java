package org.madrigal.core.internal.port;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.driver.Driver;

/** The published drivers. Any thread may use it. */
public final class Drivers {
    private final List<Driver> drivers = new CopyOnWriteArrayList<>();

    public void add(Driver driver) {
        drivers.add(driver);
    }

    public void remove(Driver driver) {
        drivers.remove(driver);
    }

    /** The oldest for the scheme, so that publishing a second never closes a port. */
    @Nullable
    Driver find(String scheme) {
        return drivers.stream()
                .filter(driver -> driver.scheme().equals(scheme))
                .findFirst()
                .orElse(null);
    }

    String missing(String scheme) {
        String others =
                drivers.stream().map(driver -> driver.scheme() + ":").sorted().collect(Collectors.joining(" "));
        return "no driver for " + scheme + ": is running" + (others.isEmpty() ? "" : " (there are " + others + ")");
    }
}
