package org.madrigal.launcher.internal.client;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.InputFlag;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Attributes.OutputFlag;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.Request;

/** The user's end of a console. Like ssh it only passes bytes: the instance edits lines, completes and keeps the history. */
final class Console {
    private final Connection connection;
    private final String folder;

    Console(Connection connection, String folder) {
        this.connection = connection;
        this.folder = folder;
    }

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal up to JDK 21, the last that Karaf runs on.
    static boolean hasTerminal() {
        return System.console() != null;
    }

    /** Returns the exit status, or nothing if the instance went away. */
    OptionalInt run() throws IOException, Failure {
        if (!hasTerminal()) {
            open("");
            return relay();
        }
        // This provider runs stty, and so needs no native library in /tmp.
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .provider(TerminalBuilder.PROP_PROVIDER_EXEC)
                .nativeSignals(false)
                .build()) {
            terminal.setAttributes(raw(terminal.getAttributes()));
            open(Objects.requireNonNullElse(System.getenv("TERM"), Terminal.TYPE_DUMB));
            terminal.handle(Terminal.Signal.WINCH, signal -> sendSize(terminal));
            sendSize(terminal);
            return relay();
        }
    }

    private void open(String terminalType) throws IOException {
        connection.send(new Request(Request.Kind.CONSOLE, folder, List.of(terminalType)).encode());
    }

    private OptionalInt relay() throws Failure {
        Thread keys = new Thread(this::sendKeys, "keys");
        keys.setDaemon(true);
        keys.start();
        return connection.relay();
    }

    private void sendKeys() {
        byte[] keys = new byte[Frame.MAX_KEYS];
        try {
            for (int length = System.in.read(keys); length > 0; length = System.in.read(keys)) {
                connection.send(Frame.of(Frame.KEYS, keys, 0, length));
            }
            connection.send(Frame.of(Frame.KEYS, 0));
        } catch (IOException ended) {
            // The relay reads what is left, and then reports the end.
        }
    }

    private void sendSize(Terminal terminal) {
        Size size = terminal.getSize();
        try {
            connection.send(Frame.of(Frame.SIZE, size.getColumns() << Short.SIZE | size.getRows()));
        } catch (IOException ended) {
            // The relay reports the end.
        }
    }

    /** Ctrl-C, echo and line ends are left to the instance's end of the terminal. */
    private static Attributes raw(Attributes attributes) {
        attributes.setLocalFlags(EnumSet.of(LocalFlag.ICANON, LocalFlag.ECHO, LocalFlag.IEXTEN, LocalFlag.ISIG), false);
        attributes.setInputFlags(EnumSet.of(InputFlag.IXON, InputFlag.ICRNL, InputFlag.INLCR), false);
        attributes.setOutputFlag(OutputFlag.OPOST, false);
        attributes.setControlChar(ControlChar.VMIN, 1);
        attributes.setControlChar(ControlChar.VTIME, 0);
        return attributes;
    }
}
