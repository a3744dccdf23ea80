package org.madrigal.itests.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.Outcome;

/** Programs on one port of an instance, through {@code madrigal attach}. */
public record Attached(Madrigal madrigal, List<String> options) {
    /** The instance that the tests of stock tools share. Its hosts have one port each, and host-00002 has LID 2. */
    public static final String FAT_TREE = "sim:fat-tree?k=4&seed=6";

    /** So long that no busy machine makes a MAD time out. */
    public static final String TIMEOUT_MILLIS = "30000";

    public static Attached to(Madrigal madrigal, String... options) {
        boolean hasCompiler = Stream.of(System.getenv("PATH").split(":"))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "cc")));
        assumeTrue(hasCompiler, "attach needs a C compiler");
        return new Attached(madrigal, List.of(options));
    }

    public Attached on(String node) {
        return new Attached(
                madrigal,
                Stream.concat(options.stream(), Stream.of("--node", node)).toList());
    }

    /** Any program, with Debian's tools and their libraries within its reach. */
    public ProcessBuilder command(String... program) {
        DebianPackages packages = Ibsim.packages();
        ProcessBuilder builder = packages.withLibraries(madrigal.command("attach"));
        builder.command().addAll(options);
        builder.command().add("--");
        builder.command().addAll(List.of(program));
        builder.environment().put("PATH", packages.file("usr/sbin") + ":" + System.getenv("PATH"));
        return builder;
    }

    /** The output of a stock tool that must succeed with no warning. */
    public String output(String line) {
        ProcessBuilder builder = command(line.split(" "));
        builder.command().addAll(List.of("-t", TIMEOUT_MILLIS));
        Outcome outcome = Child.run(builder);
        assertThat(outcome.err()).as("standard error of %s", line).isEmpty();
        return outcome.successfulOutput();
    }

    public OpenSm openSm(String... settings) {
        return new OpenSm(command("opensm", "--timeout", TIMEOUT_MILLIS), settings);
    }

    /** The value in a line such as {@code Base lid: 3} or {@code Lid:.....3}. */
    public static String field(String name, String output) {
        Matcher line = Pattern.compile("(?m)^\\s*" + name + ":[. ]*(\\S+)").matcher(output);
        assertThat(line.find()).as("%s in %s", name, output).isTrue();
        return line.group(1);
    }

    public String lid() {
        return field("Base lid", ibstat());
    }

    public String ibstat() {
        return Child.run(command("ibstat")).successfulOutput();
    }
}
