package org.madrigal.itests.bench;

import java.io.OutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.bench.Report.Target;
import org.madrigal.itests.support.Madrigal;

/** All series of a nearly full subnet, adapters too, compressed as Prometheus asks for them, from a heap of 2 GiB. */
class ScrapeBenchmark {
    private static final double TIMEOUT_SECONDS = 10;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aScrapeEndsWithinTheDefaultTimeout(boolean omitZeros) throws Exception {
        try (Madrigal madrigal = Madrigal.inNewHome().withJvmOptions("-Xmx2g")) {
            madrigal.configure("org.madrigal.monitor.cfg", "rate = 0\n");
            madrigal.configure("org.madrigal.prometheus.cfg", "hcas = true\nomitZeros = " + omitZeros + "\n");
            madrigal.startWithHttp("sim:fat-tree?k=56").output("fabric:sweep");
            Path body = madrigal.folder().resolve("metrics.gz");
            var request = HttpRequest.newBuilder(madrigal.url("/metrics"))
                    .header("Accept-Encoding", "gzip")
                    .build();
            var race = Race.ofLongRuns();
            Samples scrapes = race.enter(() -> {
                long start = System.nanoTime();
                HttpClient.newHttpClient()
                        .send(
                                request,
                                HttpResponse.BodyHandlers.ofFile(
                                        body,
                                        StandardOpenOption.CREATE,
                                        StandardOpenOption.WRITE,
                                        StandardOpenOption.TRUNCATE_EXISTING));
                return (System.nanoTime() - start) / 1e9;
            });
            race.run();

            long bytes;
            try (var text = new GZIPInputStream(Files.newInputStream(body))) {
                bytes = text.transferTo(OutputStream.nullOutputStream());
            }
            Report.row(
                    "A scrape at k=56" + (omitZeros ? ", with `omitZeros`" : ""),
                    scrapes.seconds() + " for " + bytes / 1_000_000 + " MB, sent as " + Files.size(body) / 1_000_000,
                    "Prometheus's timeout: 10 s",
                    scrapes.median() / TIMEOUT_SECONDS,
                    Target.atMost(1));
        }
    }
}
