package org.madrigal.launcher.internal.posix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.launcher.internal.control.Failure;

class PosixSyntaxTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "HEAD, -2, -n 2 --",
        "TAIL, -n 2 -, -n 2 -- -",
        "TAIL, -f later.log, -f -- later.log",
        "GREP, a|b -A 1, -A 1 -- (?:a|b)",
        "GREP, -- -2, -- (?:-2)",
        "SORT, -k 2 -r, -k 2 -r --",
        "LESS, --help, --help"
    })
    void everydayArgumentsBecomeGogos(PosixSyntax command, String typed, String passed) throws Failure {
        assertThat(String.join(" ", check(command, typed))).isEqualTo(passed);
    }

    @ParameterizedTest
    @CsvSource({
        "CAT, absent, absent: No such file or directory",
        "WC, -l ., .: Is a directory",
        "HEAD, -n, -n needs a value",
        "TAIL, -n +2, a count cannot have a sign",
        "GREP, -ic leaf, wc -l",
        "LESS, -, needs the terminal"
    })
    void whatGogoWouldGetWrongIsRefused(PosixSyntax command, String typed, String cause) {
        assertThatThrownBy(() -> check(command, typed)).hasMessageContaining(cause);
    }

    private List<String> check(PosixSyntax command, String typed) throws Failure {
        return command.check(List.of(typed.split(" ")), folder, false);
    }
}
