package org.madrigal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.launcher.internal.control.ExecLines;
import org.madrigal.launcher.internal.control.Failure;
import org.madrigal.launcher.internal.control.Frame;
import org.madrigal.launcher.internal.control.PlainCommand;
import org.madrigal.launcher.internal.control.Request;
import org.madrigal.launcher.internal.server.Reply;

/** What a caller writes to the launcher's socket, up to the point where a command would run. None is run. */
final class ExecTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        return Stream.of(
                        new Request(Request.Kind.LINES, "/", List.of("ibstat", "ib:perfquery -x 7 1")),
                        new Request(Request.Kind.LINES, "/", List.of("x = 1", "ibswitches | head -2")),
                        new Request(Request.Kind.LINES, "/", List.of("smpquery", "nodeinfo", "-y", "7")),
                        new Request(Request.Kind.COMMAND, "/", List.of("perfquery", "a b", "")),
                        new Request(Request.Kind.STATUS, "/", List.of()))
                .map(ExecTarget::written)
                .toList();
    }

    @Override
    public void run(byte[] input) throws IOException, Failure {
        var answer = new ByteArrayOutputStream();
        var reply = new Reply(Channels.newChannel(answer));
        try {
            Request request = reply.greet(stream(input), Request.MAX_BYTES);
            assertThat(reply.greet(stream(written(request)), Request.MAX_BYTES)).isEqualTo(request);
            if (request.kind() == Request.Kind.LINES) {
                ExecLines.refuseStrayArguments(request.arguments(), word -> word.startsWith("ib"));
            }
            PlainCommand.allOf(request).orElse(List.of()).forEach(command -> isWhole(command, request));
        } catch (EOFException callerHasGone) {
            assertThat(answer.size())
                    .as("no more than a greeting")
                    .isLessThanOrEqualTo(Frame.of(Frame.READY, 0).limit());
        } catch (Failure refusal) {
            answer.reset();
            reply.fail(refusal);
            isOneLine(stream(answer.toByteArray()));
        }
    }

    private static void isWhole(PlainCommand command, Request request) {
        assertThat(command.words()).isNotEmpty();
        if (request.kind() == Request.Kind.LINES) {
            assertThat(command.words()).allMatch(word -> word.matches("[^\\s'\"$|;<>=(){}*?#\\\\]+"));
        }
    }

    private static void isOneLine(DataInputStream frames) throws IOException, Failure {
        var text = new ByteArrayOutputStream();
        for (int kind = frames.read(); kind >= 0; kind = frames.read()) {
            assertThat(kind).isEqualTo(Frame.ERR);
            text.write(Frame.readBytes(frames, Request.MAX_BYTES));
        }
        String line = text.toString(UTF_8);
        assertThat(line).startsWith("madrigal: ").endsWith("\n");
        Oracles.isPlain(line.substring(0, line.length() - 1));
    }

    private static byte[] written(Request request) {
        ByteBuffer bytes = request.encode();
        return ByteBuffer.allocate(Integer.BYTES + bytes.remaining())
                .putInt(Request.VERSION)
                .put(bytes)
                .array();
    }

    private static DataInputStream stream(byte[] bytes) {
        return new DataInputStream(new ByteArrayInputStream(bytes));
    }
}
