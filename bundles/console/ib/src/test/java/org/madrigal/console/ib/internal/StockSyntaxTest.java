package org.madrigal.console.ib.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.console.ib.internal.stock.IbCommand;
import org.madrigal.console.internal.text.Unsupported;
import org.madrigal.testkit.TestConsole;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class StockSyntaxTest {
    @Command(name = "ib:probe")
    @Unsupported({"-X", "--xmtsl"})
    static final class Probe extends IbCommand {
        @Option(names = {"-x", "--extended"})
        boolean extended;

        @Option(names = {"-s", "--show"})
        boolean show;

        @Option(names = "--map")
        Path map;

        @Parameters
        List<String> words = new ArrayList<>();

        @Override
        protected void run() {
            out().print(Stream.of(
                            extended,
                            show,
                            options.addressing,
                            options.timeout,
                            Long.toHexString(options.mKey),
                            options.subnetManager,
                            map,
                            words)
                    .map(String::valueOf)
                    .collect(Collectors.joining(" ")));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -xs 12 1                   | true true LID null 0 null null [12, 1]
            12 -xt100 1 -x             | true false LID PT0.1S 0 null null [12, 1]
            --timeout=0x64 -GD 0,1,19  | false false DIRECT PT0.1S 0 null null [0,1,19]
            --time 010 -D -G --ext     | true false GUID PT0.008S 0 null null []
            -y 0xfedcba9876543210 -1   | false false LID null fedcba9876543210 null null [-1]
            --sm_port 49151 @names     | false false LID null 0 49151 null [@names]
            --map names.txt -- -x      | false false LID null 0 null /folder/names.txt [-x]
            """)
    void readsArgumentsAsGetoptDoes(String line, String expected) throws Exception {
        assertThat(new TestConsole().in(Path.of("/folder")).run(Probe.class, line))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            -xX 1      | -X is not supported
            --config=f | --config is not supported
            -d         | -d is not supported
            -q         | Unknown option: '-q'
            -t soon    | 'soon' is not a number
            -t 0       | a timeout must be at least 1 ms, not 0
            """)
    void aBadFlagIsOneLine(String line, String expected) {
        assertThatThrownBy(() -> new TestConsole().run(Probe.class, line))
                .hasMessageStartingWith("ib:probe: ")
                .hasMessageContaining(expected)
                .hasMessageNotContainingAny("\n", "Exception");
    }

    @Test
    void helpShowsSharedOptionsUnderTheNamesLeftToThem() throws Exception {
        assertThat(new TestConsole().run(Probe.class, "--help"))
                .contains("Usage: ib:probe", "-s, --show", "    --sm_port=<lid>", "-C, --Ca", "--json")
                .doesNotContain("xmtsl");
    }
}
