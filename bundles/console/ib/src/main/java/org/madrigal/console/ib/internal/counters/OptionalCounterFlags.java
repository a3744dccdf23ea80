package org.madrigal.console.ib.internal.counters;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.madrigal.api.internal.pm.OptionalAttribute;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The flags of perfquery that choose an optional attribute. */
final class OptionalCounterFlags {
    private final Set<OptionalAttribute> chosen = EnumSet.noneOf(OptionalAttribute.class);

    /** Of several the stock tool takes the first, in the order of the constants. */
    Optional<OptionalAttribute> chosen() {
        return chosen.stream().findFirst();
    }

    CommandSpec spec() {
        CommandSpec spec = CommandSpec.create();
        for (OptionalAttribute attribute : OptionalAttribute.values()) {
            List<String> names = names(attribute);
            if (!names.isEmpty()) {
                spec.addOption(OptionSpec.builder(names.toArray(String[]::new))
                        .type(boolean.class)
                        .description("Use " + attribute.type().name() + ".")
                        .preprocessor((arguments, command, option, info) -> {
                            chosen.add(attribute);
                            return false;
                        })
                        .build());
            }
        }
        return spec;
    }

    private static List<String> names(OptionalAttribute attribute) {
        return switch (attribute) {
            case XMIT_DATA_SL -> List.of("-X", "--xmtsl");
            case RCV_DATA_SL -> List.of("-S", "--rcvsl");
            case EXTENDED_SPEEDS -> List.of("-T", "--extended_speeds");
            case EXTENDED_SPEEDS_RS_FEC -> List.of();
            case OP_RCV_COUNTERS -> List.of("--oprcvcounters");
            case FLOW_CONTROL -> List.of("--flowctlcounters");
            case VL_OP_PACKETS -> List.of("--vloppackets");
            case VL_OP_DATA -> List.of("--vlopdata");
            case VL_FLOW_CONTROL_ERRORS -> List.of("--vlxmitflowctlerrors");
            case VL_XMIT_WAIT -> List.of("--vlxmitcounters");
            case SWITCH_VL_CONGESTION -> List.of("--swportvlcong");
            case RCV_CONGESTION -> List.of("--rcvcc");
            case SL_RCV_FECN -> List.of("--slrcvfecn");
            case SL_RCV_BECN -> List.of("--slrcvbecn");
            case XMIT_CONGESTION -> List.of("--xmitcc");
            case VL_XMIT_TIME_CONGESTED -> List.of("--vlxmittimecc");
            case SAMPLES_CONTROL -> List.of("-c", "--smplctl");
        };
    }
}
