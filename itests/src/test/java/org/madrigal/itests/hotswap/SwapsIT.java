package org.madrigal.itests.hotswap;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Properties;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Madrigal;

/** Every third jar is broken. {@code ./measure swaps} makes a thousand swaps of it. */
class SwapsIT {
    private static final int SWAPS = Integer.getInteger("madrigal.swaps", 36);

    @AutoClose
    private final Madrigal madrigal = Madrigal.inNewHome().startWithHttp("sim:fat-tree?k=4");

    @Test
    void noRequestAndNoStateIsLostAndNoSetRunsTwice() throws IOException {
        var counter = new LoadedCounter(madrigal, madrigal.url("/"));

        int lastGood = 0;
        for (int swap = 1; swap <= SWAPS; swap++) {
            if (swap % 3 == 0) {
                counter.swap(CountingJar.BROKEN.get(swap / 3 % CountingJar.BROKEN.size()));
                assertThat(counter.serving()).isEqualTo(lastGood);
            } else {
                lastGood = counter.swap(CountingJar.GOOD);
            }
        }

        Properties results = counter.stopAndCheck();
        JsonNode stats = new ObjectMapper().readTree(madrigal.output("mad:stats --json"));
        long repeats = stats.findValues("repeated-set").stream()
                .mapToLong(JsonNode::asLong)
                .sum();
        System.out.println(SWAPS + " swaps: " + results + ", repeated Sets that were not run: " + repeats);
        assertThat(repeats).isPositive();
        assertThat(madrigal.output("mad:ports --json")).contains("\"opens\" : 1,");
        assertThat(madrigal.output("bundle:list -s -t 0 --no-format").lines())
                .filteredOn(line -> line.contains("org.example.counter"))
                .hasSize(1);
    }
}
