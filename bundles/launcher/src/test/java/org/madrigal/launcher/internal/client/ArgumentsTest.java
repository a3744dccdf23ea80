package org.madrigal.launcher.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.launcher.internal.client.Arguments.Verb;
import org.madrigal.launcher.internal.control.Failure;

class ArgumentsTest {
    private static Arguments parse(String... words) throws Failure {
        return Arguments.parse(List.of(words), Path.of("/my lab"));
    }

    @Test
    void portsCanStandAnywhereInEitherForm() throws Failure {
        assertThat(parse("--port=ibsim:a", "exec", "stop", "--port", "ibsim:b", "perfquery -x 1"))
                .isEqualTo(new Arguments(
                        Verb.EXEC, List.of("ibsim:a", "ibsim:b"), Optional.empty(), List.of("stop", "perfquery -x 1")));
    }

    @ParameterizedTest
    @CsvSource({
        "sim:, sim:",
        "sim:?seed=3, sim:?seed=3",
        "sim:fat-tree, sim:fat-tree",
        "sim:fat-tree?k=36, sim:fat-tree?k=36",
        "sim:fat-tree.topo, sim:/my lab/fat-tree.topo",
        "sim:../a b.topo?node=x/y, sim:/my lab/../a b.topo?node=x/y",
        "sim:/etc/a.topo, sim:/etc/a.topo",
        "ibsim:a.topo, ibsim:a.topo"
    })
    void onlyARelativeTopologyPathIsResolved(String typed, String meant) throws Failure {
        assertThat(parse("--port", typed).ports()).containsExactly(meant);
    }

    @Test
    void allAfterACommandsNameIsItsOwn() throws Failure {
        assertThat(parse("--port", "sim:", "ibstat", "--port", "--help", "stop", ""))
                .isEqualTo(new Arguments(
                        Verb.COMMAND,
                        List.of("sim:"),
                        Optional.empty(),
                        List.of("ibstat", "--port", "--help", "stop", "")));
    }

    @Test
    void aTildeIsTheUsersHome() throws Failure {
        assertThat(parse("--port", "sim:~/a.topo").ports())
                .containsExactly("sim:" + Path.of(System.getProperty("user.home"), "a.topo"));
    }

    @ParameterizedTest
    @CsvSource({
        "exec, exec needs a command",
        "start --port, --port needs a URI",
        "start sim:, unexpected argument sim:",
        "start --http-port, --http-port needs a number",
        "start --http-port=65536, --http-port needs a number up to 65535",
        "exec --http-port 80 mad:ports, run and the console take --http-port",
        "stop --port sim:, stop takes no --port",
        "status --port sim:, status takes no --port",
        "start --json, unknown option --json",
        "exec perfquery -x, quote each command",
        "exec perfquery 7 1, madrigal perfquery 7 1"
    })
    void misuseIsNamed(String words, String message) {
        assertThatThrownBy(() -> parse(words.split(" "))).hasMessageContaining(message);
    }
}
