package ${package};

import org.madrigal.api.Request;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.Fields;
import org.madrigal.console.PortCommand;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A console command. It has --help, --json, -C and Tab completion with no further code. */
@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "hello:greet", description = "Print a node's greeting.")
public final class HelloCommand extends PortCommand {
    @Parameters(paramLabel = NODE, description = "A LID or a name.")
    private String node = "";

    @Override
    protected void run() throws InterruptedException {
        Greeting greeting = await(port().send(Request.get(Greeting.TYPE).to(lid(node))));
        report(Fields.of(greeting).data(), () -> out().println(Greeting.TEXT.text(greeting)));
    }
}
