package org.madrigal.itests.settings;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.settings.ServingInstance.MADRIGAL;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Http;

class SlowReadersIT {
    private static final int STALLED = 20;

    private final List<Socket> scrapers = new ArrayList<>();

    @AfterEach
    void hangUp() throws IOException {
        for (Socket scraper : scrapers) {
            scraper.close();
        }
    }

    @Test
    void thePageIsServedWhileScrapersStall() throws IOException {
        URI url = ServingInstance.serveWith("");
        MADRIGAL.output("fabric:sweep");
        for (int i = 0; i < STALLED; i++) {
            stall(url);
        }

        assertThat(Http.get(url).statusCode()).isEqualTo(200);

        // The first scraper can still finish, so the page did not wait for it to time out.
        assertThat(new String(scrapers.get(0).getInputStream().readAllBytes(), US_ASCII))
                .hasSizeGreaterThan(8 << 20)
                .contains("madrigal_port_");
    }

    private void stall(URI url) throws IOException {
        var scraper = new Socket();
        scrapers.add(scraper);
        scraper.setSoTimeout((int) Child.PATIENCE.toMillis());
        scraper.connect(new InetSocketAddress(url.getHost(), url.getPort()));
        scraper.getOutputStream().write("GET /metrics HTTP/1.0\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII));
        assertThat(scraper.getInputStream().readNBytes(12)).asString(US_ASCII).endsWith(" 200");
    }
}
