package com.example.sensor;

import java.util.Map;
import org.madrigal.api.Request;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.PortCommand;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "sensor:hottest", description = "Print a switch's highest temperature.")
public final class HottestCommand extends PortCommand {
    @Parameters(paramLabel = NODE, description = "A LID or a name.")
    private String node = "";

    @Override
    protected void run() throws InterruptedException {
        Temperatures read = await(port().send(Request.get(Temperatures.TYPE).to(lid(node))));
        report(Map.of("celsius", read.hottest()), () -> out().println(read.hottest() + " °C"));
    }
}
