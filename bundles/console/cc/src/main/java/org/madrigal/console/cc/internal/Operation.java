package org.madrigal.console.cc.internal;

import java.util.Set;
import java.util.stream.Collectors;
import org.madrigal.console.CommandFailure;

/** The first argument of both commands. */
enum Operation {
    CP("ClassPortInfo"),
    CI("CongestionInfo"),
    CK("CongestionKeyInfo"),
    CL("CongestionLog"),
    SS("SwitchCongestionSetting"),
    SP("SwitchPortCongestionSetting"),
    CS("CACongestionSetting"),
    CT("CongestionControlTable"),
    TI("Timestamp");

    private final String attribute;

    Operation(String attribute) {
        this.attribute = attribute;
    }

    /** By its attribute's name or its two letters, in any case. */
    static Operation parse(String word, Set<Operation> known) {
        return known.stream()
                .filter(it -> it.name().equalsIgnoreCase(word) || it.attribute.equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("operation '" + word + "' is not supported; there are "
                        + known.stream().map(it -> it + " (" + it.name() + ")").collect(Collectors.joining(", "))));
    }

    @Override
    public String toString() {
        return attribute;
    }
}
