package org.madrigal.bare.internal;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.CommandRunner;
import org.madrigal.console.Invocation;
import org.madrigal.console.internal.text.KeyOptions;
import org.madrigal.embedded.Madrigal;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.Owner;
import org.madrigal.launcher.internal.control.PlainCommand;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.control.Settings;
import org.madrigal.launcher.internal.server.Reply;

/** Serves one call of the launcher that started it, in a throw-away home that nobody else can enter. */
public final class BareInstance {
    private final String uri;
    private final Reply reply;

    private BareInstance(String uri, Reply reply) {
        this.uri = uri;
        this.reply = reply;
    }

    /** Takes the port's URI. The launcher sends SIGTERM when it has its answer, or wants none any more. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Owner.endWithIt();
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
                SocketChannel launcher = listener.bind(UnixDomainSocketAddress.of(Settings.SOCKET))
                        .accept()) {
            Reply reply = new Reply(launcher);
            try {
                Request request =
                        reply.greet(new DataInputStream(Channels.newInputStream(launcher)), Request.MAX_BYTES);
                reply.exit(new BareInstance(arguments[0], reply).answer(request));
            } catch (Failure e) {
                reply.exit(reply.fail(e));
            }
        }
    }

    private int answer(Request request) throws InterruptedException, Failure {
        List<PlainCommand> commands = PlainCommand.allOf(request).orElse(List.of());
        if (commands.isEmpty()
                || commands.stream()
                        .anyMatch(command -> Tools.create(command.tool()).isEmpty())) {
            return Frame.DECLINED;
        }
        Madrigal madrigal;
        try {
            madrigal = Madrigal.open(uri);
        } catch (IOException cannotOpenNow) {
            // A container tells a port that is down from one that is wrong, and some commands run without it.
            return Frame.DECLINED;
        }
        // So that the driver takes leave of its peer, however this JVM ends.
        Runtime.getRuntime().addShutdownHook(new Thread(madrigal::close));

        Invocation invocation = new BareInvocation(madrigal, reply, Path.of(request.folder()));
        for (PlainCommand command : commands) {
            int status = run(command, invocation);
            if (status != 0) {
                return status;
            }
        }
        return 0;
    }

    private int run(PlainCommand command, Invocation invocation) throws InterruptedException, Failure {
        var runner = new CommandRunner(Tools.create(command.tool()).orElseThrow(), invocation);
        long errorBytes = reply.errorBytes();
        try {
            int status = Reply.processStatus(runner.run(command.arguments()));
            reply.explain(
                    status,
                    errorBytes,
                    () -> KeyOptions.maskOf(command.tool(), runner.spec()).apply(String.join(" ", command.words())));
            return status;
        } catch (CommandFailure e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }
}
