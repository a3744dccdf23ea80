package org.madrigal.deployer.internal.store;

import java.util.List;
import java.util.stream.Stream;

/**
 * What is remembered of one file in deploy/. A version is named by the SHA-256 of its jar, and empty text means none.
 *
 * @param versions those that have served, the last good one first
 * @param location where the framework has the last good version installed
 * @param starting a version whose start was begun, and not seen to end
 * @param refused a version that a restart must not try again
 * @param cause why that version was refused
 */
public record History(List<String> versions, String location, String starting, String refused, String cause) {
    public static final History EMPTY = new History(List.of(), "", "", "", "");

    public String lastGood() {
        return versions.isEmpty() ? "" : versions.get(0);
    }

    public History withServing(String version, String newLocation, int keptVersions) {
        List<String> kept = Stream.concat(Stream.of(version), versions.stream())
                .distinct()
                .limit(keptVersions)
                .toList();
        return new History(kept, newLocation, "", "", "");
    }

    public History withLocation(String newLocation) {
        return new History(versions, newLocation, starting, refused, cause);
    }

    public History withoutLastGood() {
        return new History(versions.subList(1, versions.size()), "", starting, refused, cause);
    }

    public History withStarting(String version) {
        return new History(versions, location, version, "", "");
    }

    public History withRefusal(String version, String why) {
        return new History(versions, location, "", version, why);
    }

    public History withoutRefusal() {
        return withRefusal("", "");
    }
}
