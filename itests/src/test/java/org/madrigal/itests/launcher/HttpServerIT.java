package org.madrigal.itests.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

class HttpServerIT {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final String PLATFORM = "service:list org.madrigal.api.status.Platform | grep service.id";
    private static final Pattern SERVING = Pattern.compile("Serving (http\\S+)");

    private static Madrigal madrigal;
    private static Outcome start;

    @BeforeAll
    static void startWhileTheDefaultPortIsTaken() throws IOException {
        madrigal = Madrigal.inNewHome();
        madrigal.configure("users.properties", "ana = s\\u00e9same,viewer\nguest = guest,ssh\n");
        ProcessBuilder call = madrigal.command("start");
        call.environment().compute("JAVA_OPTS", (name, options) -> options.replace(Madrigal.NO_HTTP, ""));
        try (ServerSocket taken = new ServerSocket()) {
            takeUnlessTaken(taken, 9315);
            start = Child.run(call);
        }
    }

    @AfterAll
    static void stop() {
        madrigal.close();
    }

    @Test
    void aDefaultPortThatIsTakenIsOnlyAWarning() {
        assertThat(start.successfulOutput()).isEmpty();
        assertThat(start.err()).hasLineCount(1).contains("warning", "127.0.0.1:9315", "in use", "--http-port");
        assertThat(madrigal.output("smpquery -D nodedesc 0")).contains("Node Description");
    }

    @Test
    void aPortThatWasAskedForAndIsTakenFailsTheStart() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK);
                Madrigal second = Madrigal.inNewHome()) {
            String port = Integer.toString(taken.getLocalPort());

            assertThat(second.run("start", "--http-port", port).failureLine()).contains("127.0.0.1:" + port, "in use");
            assertThat(second.exec("echo").failureLine()).contains("no instance is running");
        }
    }

    @Test
    void itListensOnLoopbackAloneAndStopsWithItsBundle() throws IOException {
        String platform = madrigal.output(PLATFORM);
        URI url = serveWith("");

        assertThat(Sockets.listening(madrigal.process()))
                .singleElement()
                .asString()
                .contains("127.0.0.1")
                .endsWith(":" + url.getPort());
        madrigal.output("bundle:stop org.madrigal.http");
        assertThat(Sockets.listening(madrigal.process())).isEmpty();
        assertThat(madrigal.output("bundle:start org.madrigal.http", PLATFORM)).isEqualTo(platform);
    }

    @Test
    void withALoginEveryRouteNeedsAUserOfKarafsRealmWhoHasTheRole() throws IOException {
        URI url = serveWith("loginOnLoopback = true");

        for (String route : List.of("/", "/metrics", "/api/v1/subnets", "/absent")) {
            assertThat(Http.get(url.resolve(route)).statusCode()).as(route).isEqualTo(401);
        }
        URI absent = url.resolve("/absent");
        assertThat(status(absent, "karaf:karaf")).isEqualTo(401);
        assertThat(status(absent, "ana:sesame")).isEqualTo(401);
        assertThat(status(absent, "guest:guest")).isEqualTo(403);
        assertThat(status(absent, "ana:sésame")).isEqualTo(404);
        assertThat(madrigal.log()).doesNotContain("sésame", "sesame");
    }

    private static int status(URI uri, String login) {
        String basic = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
        return Http.send(HttpRequest.newBuilder(uri).header("Authorization", basic))
                .statusCode();
    }

    private static URI serveWith(String setting) throws IOException {
        int before = served().size();
        madrigal.configure("org.madrigal.http.cfg", "port = 0\n" + setting + "\n");
        return URI.create(await().atMost(Child.PATIENCE)
                .until(HttpServerIT::served, urls -> urls.size() > before)
                .get(before));
    }

    private static List<String> served() throws IOException {
        return SERVING.matcher(madrigal.log())
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static void takeUnlessTaken(ServerSocket socket, int port) throws IOException {
        try {
            socket.bind(new InetSocketAddress(LOOPBACK, port));
        } catch (BindException byAnotherProgram) {
            assertThat(byAnotherProgram).hasMessageContaining("in use");
        }
    }
}
