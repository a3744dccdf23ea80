package org.madrigal.itests.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Outcome;

/** Debian's Prometheus on a free loopback port, scraping one target every second. */
public final class Prometheus implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("msg=\"Listening on\" address=(127\\.0\\.0\\.1:\\d+)");

    private final Child server;
    private final URI api;

    public Prometheus(URI target, Path rules) throws IOException {
        Path folder = Folders.scratch("prometheus");
        Files.copy(rules, folder.resolve("rules.yml"));
        Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: [rules.yml]
                scrape_configs:
                  - job_name: madrigal
                    static_configs: [{targets: ['%s']}]
                """.formatted(target.getAuthority()));
        server = new Child(packages()
                .command(
                        folder,
                        "prometheus",
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=127.0.0.1:0"));
        server.awaitThat(
                "being ready",
                () -> server.err().contains("Server is ready")
                        && LISTENING.matcher(server.err()).find());
        String address = LISTENING
                .matcher(server.err())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        api = URI.create("http://" + address + "/api/v1/");
    }

    /** Runs promtool with this text as its input. */
    public static Outcome promtool(String input, String... arguments) {
        var tool = new Child(packages().command(Folders.scratch("promtool"), "promtool", arguments));
        tool.type(input);
        return tool.finish();
    }

    /** The series of an instant query, each with its {@code metric} and {@code value}. */
    public JsonNode query(String expression) throws IOException {
        HttpResponse<String> response = Http.get(api.resolve("query?query=" + URLEncoder.encode(expression, UTF_8)));
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return new ObjectMapper().readTree(response.body()).at("/data/result");
    }

    /** Waits until the query has a result, and gives the labels of its first series. */
    public JsonNode awaitSeries(String expression) {
        var found = new AtomicReference<JsonNode>();
        server.awaitThat("having " + expression, () -> {
            found.set(query(expression).at("/0/metric"));
            return !found.get().isMissingNode();
        });
        return found.get();
    }

    @Override
    public void close() {
        server.close();
    }

    private static DebianPackages packages() {
        return DebianPackages.fetch("prometheus");
    }
}
