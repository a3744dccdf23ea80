package org.madrigal.console.cc.internal;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.madrigal.client.cc.SwitchPortCongestionSetting;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.console.Fields;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Unsigned;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(
        name = "ib:ibccconfig",
        description = "Set a node's congestion control (admin role). A wrong setting can slow a whole fabric.",
        footer = {
            "",
            "Operations:",
            "  CongestionKeyInfo (CK) <node> <cckey> <protectbit> <leaseperiod> <violations>",
            "  SwitchCongestionSetting (SS) <node> <controlmap> <victimmask> <creditmask> <threshold>",
            "      <packetsize> <csthreshold> <shift>:<multiplier> <markingrate>",
            "  SwitchPortCongestionSetting (SP) <node> <port> <valid> <type> <threshold> <packetsize> <rate>",
            "  CACongestionSetting (CS) <node> <portcontrol> <controlmap> <timer> <increase> <trigger> <min>",
            "  CongestionControlTable (CT) <node> <limit> <block> <shift>:<multiplier>..."
        })
public final class ConfigCommand extends CcCommand {
    @Override
    Set<Operation> operations() {
        return EnumSet.of(Operation.CK, Operation.SS, Operation.SP, Operation.CS, Operation.CT);
    }

    /** Like the stock tool it prints nothing. Its JSON is the node's response. */
    @Override
    void run(Operation operation, List<String> values) throws InterruptedException {
        requireAdmin("changing congestion control");
        Fields now = switch (operation) {
            case CK -> set(ConfigValues.keyInfo(values));
            case SS -> set(ConfigValues.switchSetting(values));
            case CS -> set(ConfigValues.caSetting(values));
            case SP -> setPort(values);
            default ->
                Fields.of(await(
                        client().setTableBlock(ConfigValues.tableIndex(values), ConfigValues.tableBlock(values))));
        };
        printJson(now.data());
    }

    private <A extends Attribute<A>> Fields set(A value) throws InterruptedException {
        return Fields.of(await(client().set(value)));
    }

    private Fields setPort(List<String> values) throws InterruptedException {
        SwitchPortCongestionSetting.Element setting = ConfigValues.portSetting(values);
        long port = Unsigned.parse("the port", values.get(0));
        lastPortOfSwitch(port);
        return Fields.of(await(client().setPortSetting((int) port, setting)));
    }
}
