package org.madrigal.client.discovery.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.api.Request;
import org.madrigal.client.discovery.MKeyMap;
import org.madrigal.wire.Destination;
import org.madrigal.wire.DirectedRoute;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MixedRoute;
import org.madrigal.wire.smp.NodeInfo;

class OpenSmKeysTest {
    private static final String KEY = "8badf00d12345678";

    @TempDir
    private Path cache;

    @BeforeEach
    void writeTheOtherFiles() throws IOException {
        Files.writeString(cache.resolve("guid2lid"), "0x0002c903007b78b0 0x0008 0x000b\n\n");
        Files.writeString(cache.resolve("neighbors"), "0x0002c903007b78b0:3 0x0002c903007b78c1:1\n\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s %s\n\n", "\ufeff%s\t%s\r\n", "# by hand\n  %s   %s"})
    void aKeyIsFoundAtEachLidOfItsPortHoweverTheFileWasSaved(String form) throws IOException {
        MKeyMap keys = keysOf(form.formatted("0x0002c903007b78b0", "0x" + KEY)).keys();

        assertThat(Stream.of(7, 8, 11, 12).map(lid -> keyFor(keys, Lid.of(lid))))
                .containsExactly("0", KEY, KEY, "0");
    }

    @Test
    void aRouteThatStartsAtALidIsFollowedFromThere() throws IOException {
        MKeyMap keys = keysOf("0x0002c903007b78c1 0x" + KEY).keys();

        assertThat(keyFor(keys, new MixedRoute(Lid.of(8), DirectedRoute.of(3), Lid.of(1))))
                .isEqualTo(KEY);
        assertThat(keyFor(keys, new MixedRoute(Lid.of(8), DirectedRoute.of(4), Lid.of(1))))
                .isEqualTo("0");
    }

    @Test
    void aBadLineIsNamedAndNotQuoted() throws IOException {
        List<String> warnings = new ArrayList<>();
        MKeyMap.read(Files.writeString(cache.resolve("guid2mkey"), "\n0x0002c903007b78b0 " + KEY), warnings::add);

        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("guid2mkey", "2", "each with 0x")
                .doesNotContain(KEY);
        assertThat(new OpenSmKeys(cache.resolve("guid2mkey").toString()).problems())
                .singleElement()
                .asString()
                .contains(warnings.get(0));
    }

    @Test
    void filesThatGoAwayAreAProblemAndLeaveTheLastKeysInUse() throws IOException {
        OpenSmKeys source = keysOf("0x0002c903007b78b0 0x" + KEY);
        assertThat(source.problems()).isEmpty();
        Files.delete(cache.resolve("neighbors"));

        assertThat(source.problems()).singleElement().asString().contains("neighbors");
        assertThat(keyFor(source.keys(), Lid.of(8))).isEqualTo(KEY);
    }

    private OpenSmKeys keysOf(String contents) throws IOException {
        return new OpenSmKeys(
                Files.writeString(cache.resolve("guid2mkey"), contents).toString());
    }

    private static String keyFor(MKeyMap keys, Destination destination) {
        return Long.toHexString(keys.applyTo(Request.get(NodeInfo.TYPE).to(destination), null)
                .mad()
                .get(Header.M_KEY));
    }
}
