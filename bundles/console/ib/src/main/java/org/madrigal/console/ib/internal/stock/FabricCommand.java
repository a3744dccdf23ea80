package org.madrigal.console.ib.internal.stock;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.client.discovery.Discovered;
import org.madrigal.client.discovery.DiscoveryOptions;
import picocli.CommandLine.Option;

/** A command on the whole fabric, which it discovers or loads. */
public abstract class FabricCommand extends IbCommand {
    @Option(
            names = {"-o", "--outstanding_smps"},
            paramLabel = "<count>",
            description = "The most SMPs in flight: 32 unless given.")
    private int window;

    @Option(
            names = "--load-cache",
            paramLabel = "<file>",
            description = "Take the fabric from this cache or topology file.")
    @Nullable
    public Path saved;

    /** Without {@code everyPortInfo}, one end of a link between switches may have no PortInfo. */
    public final Discovered explore(boolean everyPortInfo) throws IOException, InterruptedException {
        if (saved != null) {
            return new Discovered(survey().load(saved), List.of(), 0);
        }
        DiscoveryOptions usual = DiscoveryOptions.DEFAULT;
        return survey().discover(
                        usual.withWindow(window == 0 ? usual.window() : window).withEveryPortInfo(everyPortInfo));
    }
}
