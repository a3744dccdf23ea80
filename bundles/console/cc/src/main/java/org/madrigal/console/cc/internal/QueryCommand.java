package org.madrigal.console.cc.internal;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.madrigal.client.cc.CaCongestionLog;
import org.madrigal.client.cc.CaCongestionSetting;
import org.madrigal.client.cc.CongestionClient;
import org.madrigal.client.cc.CongestionControlTable;
import org.madrigal.client.cc.CongestionInfo;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.client.cc.CongestionLog;
import org.madrigal.client.cc.SwitchCongestionLog;
import org.madrigal.client.cc.SwitchCongestionSetting;
import org.madrigal.client.cc.Timestamp;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.Unsigned;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "ib:ibccquery",
        description = "Read a node's congestion control.",
        footer = {
            "",
            "Operations:",
            "  ClassPortInfo (CP), CongestionInfo (CI), CongestionKeyInfo (CK), CongestionLog (CL), Timestamp (TI)",
            "  SwitchCongestionSetting (SS), SwitchPortCongestionSetting (SP) [<port>]",
            "  CACongestionSetting (CS), CongestionControlTable (CT)"
        })
public final class QueryCommand extends CcCommand {
    @Option(
            names = {"-K", "--show_keys"},
            description = "Show keys in the output (admin role).")
    private boolean showKeys;

    @Override
    Set<Operation> operations() {
        return EnumSet.allOf(Operation.class);
    }

    @Override
    void run(Operation operation, List<String> values) throws InterruptedException {
        if (values.size() > (operation == Operation.SP ? 1 : 0)) {
            throw new CommandFailure(
                    operation + " takes no further argument" + (operation == Operation.SP ? " but a port" : ""));
        }
        CongestionClient client = client();
        var out = new StockText(operation + ": Lid " + address().lid(), showKeys);
        switch (operation) {
            case CP -> out.add(await(client.get(CongestionClient.CLASS_PORT_INFO)));
            case CI -> out.add(await(client.get(CongestionInfo.TYPE)));
            case CK -> out.add(await(client.get(CongestionKeyInfo.TYPE)));
            case CL -> log(await(client.get(CongestionLog.TYPE)), out);
            case SS -> out.add(await(client.get(SwitchCongestionSetting.TYPE)));
            case SP -> ports(client, values.isEmpty() ? 0 : Unsigned.parse("the port", values.get(0)), out);
            case CS -> levels(await(client.get(CaCongestionSetting.TYPE)), out);
            case CT -> table(await(client.table()), out);
            case TI -> out.add(await(client.get(Timestamp.TYPE)));
        }
        report(out.data(), () -> out().print(out.text()));
    }

    private static void log(CongestionLog log, StockText out) {
        if (log.ofSwitch().isEmpty() && log.ofCa().isEmpty()) {
            throw new CommandFailure("the log is of the unknown type " + log.get(CongestionLog.LOG_TYPE));
        }
        log.ofSwitch().ifPresent(it -> out.add(it).blankLine().addEvents(it, SwitchCongestionLog.EVENTS));
        log.ofCa().ifPresent(it -> out.add(it).blankLine().addEvents(it, CaCongestionLog.EVENTS));
    }

    /** Port 0 means all, as in the stock tool. */
    private void ports(CongestionClient client, long port, StockText out) throws InterruptedException {
        int last = lastPortOfSwitch(port);
        if (port == 0) {
            out.addNumbered("Port", await(client.portSettings(last)));
        } else {
            out.add(await(client.portSetting((int) port)));
        }
    }

    private static void levels(CaCongestionSetting setting, StockText out) {
        out.add(setting)
                .blankLine()
                .addNumbered(
                        "SL",
                        CaCongestionSetting.LEVELS.stream().map(setting::get).toList());
    }

    /** A limit of 0 means that there is no table. */
    private static void table(List<CongestionControlTable.Entry> entries, StockText out) {
        int limit = entries.size() - 1;
        out.add(CongestionControlTable.TYPE.zero().with(CongestionControlTable.LIMIT, limit))
                .blankLine()
                .addNumbered("Entry", limit == 0 ? List.of() : entries);
    }
}
