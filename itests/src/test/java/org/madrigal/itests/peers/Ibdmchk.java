package org.madrigal.itests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.madrigal.itests.support.Child;

/** What ibutils' ibdmchk says of the tables that OpenSM has dumped. It can crash after its verdict, so only its text counts. */
public record Ibdmchk(String text) {
    /** For {@code opensm}: route once, and leave the dumps in its folder. */
    public static final List<String> DUMP_ONCE = List.of("--once", "-D", "0x43", "--dump_files_dir", ".");

    private static final Pattern VERDICT =
            Pattern.compile("(?:Found (\\d+) missing paths out of|Scanned):(\\d+) (?:CA to CA )?paths");

    public static Ibdmchk in(Path dumps) {
        ProcessBuilder builder = DebianPackages.fetch("ibutils")
                .command(dumps, "ibdmchk", "-s", "opensm-subnet.lst", "-f", "opensm.fdbs", "-m", "opensm.mcfdbs");
        builder.command().addAll(0, List.of("stdbuf", "-oL"));
        return new Ibdmchk(Child.run(builder).out());
    }

    public long paths() {
        return Long.parseLong(verdict().group(2));
    }

    public long missingPaths() {
        return Long.parseLong(Objects.requireNonNullElse(verdict().group(1), "0"));
    }

    /** Empty where it did not look, as when paths are missing. */
    public Optional<Boolean> hasCreditLoop() {
        boolean found = text.contains("Found credit loop on");
        return found || text.contains("no credit loops found") ? Optional.of(found) : Optional.empty();
    }

    private Matcher verdict() {
        Matcher verdict = VERDICT.matcher(text);
        assertThat(verdict.find()).as("a verdict in %s", text).isTrue();
        return verdict;
    }
}
