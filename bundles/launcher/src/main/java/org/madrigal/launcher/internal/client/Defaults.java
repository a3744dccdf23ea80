package org.madrigal.launcher.internal.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Brings a home's etc/ up to date with a distribution's, and never loses an edit.
 *
 * @param shipped the distribution's files
 * @param installed copies of the files as they were last shipped, which tell an edit from an old default
 * @param etc the files in use
 */
record Defaults(Path shipped, Path installed, Path etc) {
    /** These name the distribution's own jars, so no other version of them can boot it. */
    private static final Set<String> TIED_TO_RELEASE = Set.of("config.properties", "startup.properties");

    /** Returns what the user should know about files that both they and the distribution changed. */
    List<String> update() throws IOException {
        List<String> notes = new ArrayList<>();
        for (Path name : Folders.filesUnder(shipped)) {
            Path file = etc.resolve(name);
            boolean defaultChanged = !same(shipped.resolve(name), installed.resolve(name));
            if (!Files.exists(file)) {
                install(name, file);
            } else if (defaultChanged && !same(file, shipped.resolve(name))) {
                replace(name, notes);
            }
            if (defaultChanged) {
                install(name, installed.resolve(name));
            }
        }
        for (Path name : Folders.filesUnder(installed)) {
            if (!Files.exists(shipped.resolve(name))) {
                if (same(etc.resolve(name), installed.resolve(name))) {
                    Files.delete(etc.resolve(name));
                }
                Files.delete(installed.resolve(name));
            }
        }
        return notes;
    }

    private void replace(Path name, List<String> notes) throws IOException {
        Path file = etc.resolve(name);
        if (same(file, installed.resolve(name))) {
            install(name, file);
        } else if (TIED_TO_RELEASE.contains(name.toString())) {
            Folders.write(Path.of(file + ".old"), Files.readAllBytes(file));
            install(name, file);
            notes.add("this release needs its own " + file + "; yours is now " + name + ".old");
        } else if (Files.exists(installed.resolve(name))) {
            install(name, Path.of(file + ".new"));
            notes.add("kept your " + file + "; this release's is " + name + ".new");
        }
    }

    private void install(Path name, Path target) throws IOException {
        Folders.write(target, Files.readAllBytes(shipped.resolve(name)));
    }

    private static boolean same(Path one, Path other) throws IOException {
        return Files.exists(one) && Files.exists(other) && Files.mismatch(one, other) < 0;
    }
}
