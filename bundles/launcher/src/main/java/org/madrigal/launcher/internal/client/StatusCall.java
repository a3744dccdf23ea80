package org.madrigal.launcher.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Status;
import org.madrigal.launcher.internal.control.Status.State;
import org.madrigal.launcher.internal.control.StatusJson;
import org.madrigal.launcher.internal.control.StatusText;

/** {@code madrigal status}: the instance's own report, or else what can be told from outside. It never waits for a boot. */
record StatusCall(Home home, boolean json) {
    int run() throws IOException, Failure {
        if (home.access() == Home.Access.NONE) {
            return print(State.UNKNOWN, Optional.ofNullable(home.noAccess().getMessage()), Optional.empty());
        }
        Optional<Connection> connection;
        try {
            connection = Connection.open(home, Connection.ANSWER_LIMIT);
        } catch (Failure e) {
            return unresponsive(e);
        }
        if (connection.isPresent()) {
            OptionalInt status = ask(connection.get());
            if (status.isPresent()) {
                return status.getAsInt();
            }
        }
        if (!home.isRunning()) {
            return print(State.STOPPED, OutOfMemory.reportedIn(home.output()), Optional.empty());
        }
        if (connection.isEmpty() && home.access() == Home.Access.VIEWER) {
            return print(State.UNKNOWN, Optional.of("the instance is starting, stopping or hung"), pid());
        }
        return connection.isEmpty() && home.mayBeBooting()
                ? print(State.STARTING, Optional.empty(), pid())
                : unresponsive(Connection.noAnswer(home));
    }

    private OptionalInt ask(Connection connection) throws Failure {
        try (connection) {
            var unused = connection.closeAfter(Connection.ANSWER_LIMIT);
            return connection.run(new Request(json ? Request.Kind.STATUS_JSON : Request.Kind.STATUS, "/", List.of()));
        }
    }

    private int unresponsive(Failure cause) throws IOException, Failure {
        return print(State.UNRESPONSIVE, Optional.ofNullable(cause.getMessage()), pid());
    }

    private Optional<Long> pid() throws IOException {
        return home.process().map(ProcessHandle::pid);
    }

    private int print(State state, Optional<String> detail, Optional<Long> pid) throws IOException, Failure {
        Status status = Status.unseen(state, home.toString(), detail, pid);
        StandardStream.OUT.write((json ? StatusJson.of(status) : StatusText.of(status, Instant.now())).getBytes(UTF_8));
        return state.exitStatus();
    }
}
