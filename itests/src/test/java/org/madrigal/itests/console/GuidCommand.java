package org.madrigal.itests.console;

import java.util.Map;
import org.madrigal.api.Request;
import org.madrigal.console.PortCommand;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs inside the distribution as a bundle: a command that uses nothing but the API. */
@Command(name = "node:guid", description = "Print a node's GUID.")
public final class GuidCommand extends PortCommand {
    @Parameters(paramLabel = NODE, description = "A LID or a name.")
    private String node = "";

    @Override
    protected void run() throws InterruptedException {
        NodeInfo info = await(port().send(Request.get(NodeInfo.TYPE).to(lid(node))));
        Guid guid = info.get(NodeInfo.NODE_GUID);
        report(Map.of("guid", guid), () -> out().println(guid));
    }
}
