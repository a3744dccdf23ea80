package org.madrigal.launcher.internal.server;

import java.io.IOException;
import java.time.Instant;
import org.jline.reader.impl.history.DefaultHistory;

/** A console's history, without keys. The file is the local console's alone: Karaf would show it to every login. */
final class MaskedHistory extends DefaultHistory {
    private final Masks masks;
    private final boolean local;

    MaskedHistory(Masks masks, boolean local) {
        this.masks = masks;
        this.local = local;
    }

    @Override
    public void add(Instant time, String line) {
        super.add(time, masks.apply(line));
    }

    @Override
    public void load() throws IOException {
        if (local) {
            super.load();
        }
    }

    @Override
    public void save() throws IOException {
        if (local) {
            super.save();
        }
    }
}
