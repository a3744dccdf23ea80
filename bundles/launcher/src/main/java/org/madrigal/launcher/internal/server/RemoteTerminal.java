package org.madrigal.launcher.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import org.apache.karaf.shell.api.console.SignalListener;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;

/** The instance's end of the launcher's terminal. Like Karaf's terminal for SSH, it tells no listener of signals. */
final class RemoteTerminal extends LineDisciplineTerminal implements org.apache.karaf.shell.api.console.Terminal {
    /** The type becomes an argument of infocmp. */
    private static final String TYPE = "\\w[\\w.+-]{0,63}";

    RemoteTerminal(String type, OutputStream screen) throws IOException {
        super("madrigal", type.matches(TYPE) ? type : TYPE_DUMB, new BufferedOutputStream(screen), UTF_8);
        size.copy(new Size(80, 24));
    }

    /** No keys at all end the input. */
    void type(byte[] keys) throws IOException {
        if (keys.length == 0) {
            // The last line may have no end.
            processInputByte('\n');
            slaveInputPipe.close();
        } else {
            processInputBytes(keys);
        }
    }

    void resize(int columns, int rows) {
        if (columns > 0 && rows > 0) {
            setSize(new Size(columns, rows));
            raise(Signal.WINCH);
        }
    }

    @Override
    public int getWidth() {
        return size.getColumns();
    }

    @Override
    public int getHeight() {
        return size.getRows();
    }

    @Override
    public boolean isAnsiSupported() {
        return !getType().equals(TYPE_DUMB);
    }

    @Override
    public boolean isEchoEnabled() {
        return echo();
    }

    @Override
    public void setEchoEnabled(boolean enabled) {
        echo(enabled);
    }

    @Override
    public void addSignalListener(SignalListener listener) {}

    @Override
    public void addSignalListener(SignalListener listener, org.apache.karaf.shell.api.console.Signal... signals) {}

    @Override
    public void addSignalListener(
            SignalListener listener, EnumSet<org.apache.karaf.shell.api.console.Signal> signals) {}

    @Override
    public void removeSignalListener(SignalListener listener) {}
}
