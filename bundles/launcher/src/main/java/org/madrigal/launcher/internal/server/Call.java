package org.madrigal.launcher.internal.server;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.Request;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection of a launcher. A thread of its own does the work, while the connection's thread goes on reading. */
final class Call {
    private static final Logger LOG = LoggerFactory.getLogger(Call.class);

    private static final int MAX_VIEWER_REQUEST_BYTES = 64 << 10;

    private final SocketChannel client;
    private final DataInputStream in;
    private final Reply reply;
    private final Requests requests;

    private interface Work {
        int run() throws IOException, InterruptedException, Failure;
    }

    Call(SocketChannel client, Requests requests) {
        this.client = client;
        this.requests = requests;
        in = new DataInputStream(Channels.newInputStream(client));
        reply = new Reply(client);
    }

    void serve(Caller caller) throws IOException, Failure {
        Request request = reply.greet(in, caller.admin() ? Request.MAX_BYTES : MAX_VIEWER_REQUEST_BYTES);
        if (request.kind() == Request.Kind.CONSOLE) {
            serveConsole(caller, request);
            return;
        }
        Thread worker = start(() -> requests.answer(caller, request, reply));
        try {
            // The launcher sends nothing more, so the read ends when it has its answer, or on Ctrl-C or a closed pipe.
            in.read();
        } finally {
            worker.interrupt();
        }
    }

    void refuse(Failure refusal) throws IOException {
        reply.exit(reply.fail(refusal));
    }

    private void serveConsole(Caller caller, Request request) throws IOException, Failure {
        try (var console = new ConsoleSession(String.join("", request.arguments()), reply)) {
            Thread worker = start(() -> requests.runConsole(caller, console, Path.of(request.folder())));
            try {
                for (int kind = in.read(); kind >= 0; kind = in.read()) {
                    if (kind == Frame.SIZE) {
                        int size = in.readInt();
                        console.terminal().resize(size >>> Short.SIZE, size & 0xFFFF);
                    } else {
                        console.terminal().type(Frame.readBytes(in, Frame.MAX_KEYS));
                    }
                }
            } finally {
                worker.interrupt();
            }
        }
    }

    /** A new thread each time, since Karaf remembers for each thread which commands its user may see. */
    private Thread start(Work work) {
        Thread worker = new Thread(() -> finish(work), "madrigal-exec");
        worker.start();
        return worker;
    }

    private void finish(Work work) {
        try (client) {
            try {
                reply.exit(work.run());
            } catch (Failure e) {
                refuse(e);
            } catch (RuntimeException e) {
                LOG.error("A call of the launcher failed", e);
                refuse(new Failure(e + "; see the log"));
            }
        } catch (IOException | InterruptedException e) {
            LOG.debug("A launcher went away", e);
        }
    }
}
