package org.madrigal.itests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;

class CallLimitIT {
    private static final int LIMIT = 256;
    private static final int PROTOCOL_VERSION = 2;

    @Test
    void aCallPastTheLimitIsRefusedUntilAnotherEnds() throws IOException {
        List<SocketChannel> calls = new ArrayList<>();
        try (Madrigal madrigal = Madrigal.inNewHome().start("sim:fat-tree?k=4")) {
            // A socket's path has at most 108 bytes, which a home in the checkout may pass.
            Path folder = Files.createTempDirectory("calls");
            Path socket = Files.createSymbolicLink(
                    folder.resolve("s"), madrigal.home().resolve("data/control/socket"));
            // The call that started the instance may not have given its place back yet.
            await().atMost(Child.PATIENCE).until(() -> fill(calls, socket));
            Files.delete(socket);
            Files.delete(folder);

            assertThat(madrigal.exec("echo more").failureLine()).contains("already serving 256 calls");

            calls.remove(0).close();
            await().atMost(Child.PATIENCE)
                    .until(() -> madrigal.exec("echo more").out(), "more\n"::equals);
        } finally {
            for (SocketChannel call : calls) {
                call.close();
            }
        }
    }

    /** Adds calls that are greeted and then ask nothing. Says whether they have all the places. */
    private static boolean fill(List<SocketChannel> calls, Path socket) throws IOException {
        while (calls.size() < LIMIT) {
            SocketChannel call = SocketChannel.open(UnixDomainSocketAddress.of(socket));
            call.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, PROTOCOL_VERSION));
            if (Channels.newInputStream(call).read() != 'r') {
                call.close();
                return false;
            }
            calls.add(call);
        }
        return true;
    }
}
