package org.madrigal.launcher.internal.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainCommandTest {
    @Test
    void aLineIsSplitAtSpaces() {
        var request = new Request(Request.Kind.LINES, "/", List.of(" ib:smpquery  -D nodeinfo 0,1 ", "ibstat"));

        List<PlainCommand> commands = PlainCommand.allOf(request).orElseThrow();

        assertThat(commands).extracting(PlainCommand::tool).containsExactly("smpquery", "ibstat");
        assertThat(commands.get(0).arguments()).containsExactly("-D", "nodeinfo", "0,1");
    }

    @Test
    void aCommandsWordsStayAsTheyAre() {
        var request = new Request(Request.Kind.COMMAND, "/", List.of("perfquery", "a | $b", ""));

        assertThat(PlainCommand.allOf(request)).hasValue(List.of(new PlainCommand(request.arguments())));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "ibstat | wc",
                "ibstat > f",
                "ibstat; ibstat",
                "ibstat\nibstat",
                "perfquery $x",
                "perfquery 'a b'",
                "ibstat = 1",
                "perfquery (echo 1)",
                "ibstat # note",
                "ibstat // note",
                "ibswitches *.topo"
            })
    void oneLineThatNeedsTheConsoleSendsAllThere(String line) {
        assertThat(PlainCommand.allOf(new Request(Request.Kind.LINES, "/", List.of("ibstat", line))))
                .isEmpty();
    }
}
