package org.madrigal.launcher.internal.server;

import java.io.IOException;
import java.time.Instant;
import org.apache.karaf.shell.api.console.Session;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.reader.impl.history.DefaultHistory;

/** A console's history, without keys. The file is for the home's owner alone: Karaf would show it to every login. */
final class MaskedHistory extends DefaultHistory {
    private final Masks masks;
    private final boolean local;

    private MaskedHistory(Masks masks, boolean local) {
        this.masks = masks;
        this.local = local;
    }

    /** Call it on the console's own thread. The user decides, and not a variable, which any user can set. */
    static void install(Session console, Masks masks) {
        if (console.get(".jline.reader") instanceof LineReaderImpl reader
                && !(reader.getHistory() instanceof MaskedHistory)) {
            reader.setHistory(new MaskedHistory(masks, Caller.isLocalAdmin()));
        }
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
