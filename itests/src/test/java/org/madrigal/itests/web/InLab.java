package org.madrigal.itests.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The base of the page's tests. The first starts the {@link Lab}, and the end of all tests closes it. */
abstract class InLab {
    static Lab lab;
    static Page page;

    @RegisterExtension
    static final BeforeAllCallback START = context -> {
        lab = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(Lab.class, key -> start(), Lab.class);
        page = lab.page;
    };

    private final Deque<Runnable> repairs = new ArrayDeque<>();

    private static Lab start() {
        try {
            return new Lab();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs console lines and a sweep when the test is over. */
    void afterwards(Lab.Fabric fabric, String... lines) {
        repairs.push(() -> sweepAfter(fabric, lines));
    }

    static void sweepAfter(Lab.Fabric fabric, String... lines) {
        fabric.run(Stream.concat(Stream.of(lines), Stream.of("fabric:sweep")).toArray(String[]::new));
    }

    /** Narrows a link until the test is over. */
    void narrow(Lab.Fabric fabric, String node, int port) {
        String link = "sim:link '" + node + "' " + port;
        afterwards(fabric, link + " repair");
        sweepAfter(fabric, link + " --width 1x");
    }

    @AfterEach
    void repairAndSeeThatTheBrowserHadNoComplaint() {
        page.close();
        repairs.forEach(Runnable::run);
        assertThat(page.complaints()).isEmpty();
    }
}
