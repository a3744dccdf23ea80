package org.madrigal.console.ib.internal.node;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.madrigal.console.CommandFailure;

/** What smpquery can ask for. */
enum SmpOperation {
    NODE_INFO("NodeInfo", "NI"),
    NODE_DESC("NodeDesc", "ND"),
    PORT_INFO("PortInfo", "PI"),
    PORT_INFO_EXTENDED("PortInfoExtended", "PIE"),
    SWITCH_INFO("SwitchInfo", "SI"),
    P_KEY_TABLE("PKeyTable", "PKeys"),
    SL_TO_VL_TABLE("SL2VLTable", "SL2VL"),
    VL_ARBITRATION("VLArbitration", "VLArb"),
    GUID_INFO("GUIDInfo", "GI"),
    MLNX_EXT_PORT_INFO("MlnxExtPortInfo", "MEPI");

    private final String title;
    private final String alias;

    SmpOperation(String title, String alias) {
        this.title = title;
        this.alias = alias;
    }

    static SmpOperation parse(String word) {
        return Arrays.stream(values())
                .filter(operation -> operation.title.equalsIgnoreCase(word) || operation.alias.equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("'" + word + "' is none of " + String.join(", ", words())));
    }

    static List<String> words() {
        return Arrays.stream(values())
                .map(operation -> operation.title.toLowerCase(Locale.ROOT))
                .toList();
    }
}
