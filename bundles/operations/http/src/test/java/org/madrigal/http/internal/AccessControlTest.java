package org.madrigal.http.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.List;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests go through memory, so no address here is bound or reached. */
class AccessControlTest {
    private static final List<String> VIEWER = List.of("viewer");

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.1"})
    void anyAddressButLoopbackNeedsALogin(String address) throws Exception {
        assertThat(status(address, VIEWER, "localhost")).isEqualTo(401);
    }

    @Test
    void anyAddressButLoopbackIsExposedWithoutTls() throws Exception {
        assertThat(AccessControl.exposure(InetAddress.getByName("0.0.0.0"), false)
                        .orElseThrow())
                .contains("0.0.0.0", "tlsCertificate");
        assertThat(AccessControl.exposure(InetAddress.getByName("0.0.0.0"), true))
                .isEmpty();
        assertThat(AccessControl.exposure(InetAddress.getByName("::1"), false)).isEmpty();
    }

    @Test
    void withNoRolesNobodyGetsIn() throws Exception {
        assertThat(status("0.0.0.0", List.of(), "localhost")).isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"localhost:8080", "LOCALHOST", "127.0.0.1:9315", "127.0.1.1", "[::1]:9315", "Proxy.example"})
    void loopbackAnswersToItsOwnNamesOnAnyPort(String host) throws Exception {
        assertThat(status("127.0.0.1", VIEWER, host)).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"other.example:9315", "127.0.0.1.example", "localhost.example"})
    void loopbackRefusesOtherNames(String host) throws Exception {
        assertThat(status("::1", VIEWER, host)).isEqualTo(421);
    }

    private static int status(String address, List<String> roles, String host) throws Exception {
        var access = AccessControl.choose(InetAddress.getByName(address), false, roles, List.of("proxy.example"));
        access.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                callback.succeeded();
                return true;
            }
        });
        var server = new Server();
        var connector = new LocalConnector(server);
        server.addConnector(connector);
        server.setHandler(access);
        server.start();
        try {
            String response = connector.getResponse("GET /metrics HTTP/1.1\r\nHost: " + host + "\r\n\r\n");
            return Integer.parseInt(response.split(" ")[1]);
        } finally {
            server.stop();
        }
    }
}
