package org.madrigal.itests.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.madrigal.itests.peers.Attached;
import org.madrigal.itests.peers.CProgram;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** The library, as C programs that are built with Debian's libibumad see it. */
class UmadIT {
    private final Attached attached = Attached.to(Madrigal.shared(Attached.FAT_TREE));

    @Test
    void ourStructuresAreLaidOutAsDebiansAre() throws IOException {
        Path ours = Folders.CHECKOUT.resolve("native-fragments/gateway/src/main/c/umad.h");

        assertThat(run(CProgram.compile("layouts.c", "-DUMAD_H=\"" + ours + "\"")))
                .isEqualTo(run(CProgram.compile("layouts.c", "-DUMAD_H=<infiniband/umad.h>")))
                .contains("ib_user_mad 64\n");
    }

    @TestFactory
    Stream<DynamicTest> theRulesAreThoseOfLinux() throws IOException {
        String program = CProgram.compile("semantics.c");
        List<String> rules = run(program).lines().toList();

        assertThat(rules).isNotEmpty();
        return rules.stream().map(rule -> {
            // Each on its own node, since a request that one leaves unanswered would wait there for the next.
            Attached node = attached.on("host-%05d".formatted(2 + rules.indexOf(rule)));
            ProcessBuilder check = node.command(program, rule);
            return dynamicTest(rule.replace('_', ' '), () -> Child.run(check).successfulOutput());
        });
    }

    private String run(String program) {
        return Child.run(attached.command(program)).successfulOutput();
    }
}
