package org.madrigal.http.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SlowReadersTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int PATIENCE_SECONDS = 120;
    private static final int NEVER = Integer.MAX_VALUE;
    private static final int SMALL_BUFFER = 4096;

    private final List<Socket> clients = new ArrayList<>();
    private final Semaphore begun = new Semaphore(0);
    private final Semaphore cutOff = new Semaphore(0);
    private ServerConnector connector;

    @AfterEach
    void stop() throws Exception {
        for (Socket client : clients) {
            client.close();
        }
        connector.getServer().stop();
    }

    @Test
    void aReaderThatStallsIsCutOff() throws Exception {
        serve(100);
        request("/endless");

        assertThat(cutOff.tryAcquire(PATIENCE_SECONDS, SECONDS)).isTrue();
    }

    @Test
    void whileThereIsRoomStalledReadersDelayNobodyAndKeepTheirPlaces() throws Exception {
        serve(NEVER);
        stall(200);
        assertThat(begun.tryAcquire(200, PATIENCE_SECONDS, SECONDS)).isTrue();

        assertThat(answer()).startsWith("HTTP/1.1 200");
        assertThat(cutOff.availablePermits()).isZero();
    }

    @Test
    void stalledReadersGiveWayWhenTheConnectionsRunOut() throws Exception {
        serve(NEVER);
        stall(Connectors.MAX_CONNECTIONS + 10);

        assertThat(answer()).startsWith("HTTP/1.1 200");
    }

    @Test
    void silentClientsGiveWayWhenTheConnectionsRunOut() throws Exception {
        serve(NEVER);
        for (int i = 0; i < Connectors.MAX_CONNECTIONS + 10; i++) {
            connect();
        }

        assertThat(answer()).startsWith("HTTP/1.1 200");
    }

    /** The endless response blocks its thread, as a servlet's does. */
    private void serve(int idleMillis) throws Exception {
        connector = Connectors.open(new InetSocketAddress(LOOPBACK, 0), Optional.empty());
        assertThat(connector.getIdleTimeout()).isEqualTo(Connectors.IDLE_TIMEOUT.toMillis());
        connector.setIdleTimeout(idleMillis);
        connector.setAcceptedSendBufferSize(SMALL_BUFFER);
        connector.getServer().setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                begun.release();
                try {
                    while (request.getHttpURI().getPath().equals("/endless")) {
                        Content.Sink.write(response, false, ByteBuffer.allocate(SMALL_BUFFER));
                    }
                    callback.succeeded();
                } catch (IOException e) {
                    cutOff.release();
                    callback.failed(e);
                }
                return true;
            }
        });
        connector.getServer().start();
    }

    private void stall(int readers) throws IOException {
        for (int i = 0; i < readers; i++) {
            request("/endless");
        }
    }

    private String answer() throws IOException {
        return new String(request("/short").getInputStream().readAllBytes(), US_ASCII);
    }

    private Socket request(String path) throws IOException {
        Socket client = connect();
        client.getOutputStream()
                .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                        .getBytes(US_ASCII));
        return client;
    }

    private Socket connect() throws IOException {
        var client = new Socket();
        clients.add(client);
        client.setReceiveBufferSize(SMALL_BUFFER);
        client.setSoTimeout(PATIENCE_SECONDS * 1000);
        client.connect(new InetSocketAddress(LOOPBACK, connector.getLocalPort()));
        return client;
    }
}
