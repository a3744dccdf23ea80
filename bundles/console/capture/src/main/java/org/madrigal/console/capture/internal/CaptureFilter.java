package org.madrigal.console.capture.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.madrigal.api.agent.Snooper;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.wire.Lid;
import org.madrigal.wire.MadClass;
import picocli.CommandLine.Option;

/** The options that pick packets. A packet must match one value of each option that is given. */
final class CaptureFilter {
    @Option(
            names = "--class",
            split = ",",
            paramLabel = "<class>",
            description = "Only these classes: smp, sa, pm or a number.")
    private List<String> classes = new ArrayList<>();

    @Option(names = "--attribute", split = ",", paramLabel = "<id>", description = "Only these attribute IDs.")
    private List<Integer> attributes = new ArrayList<>();

    @Option(names = "--lid", split = ",", paramLabel = "<lid>", description = "Only to and from these LIDs.")
    private List<Lid> lids = new ArrayList<>();

    Predicate<Snooper.Packet> toPredicate() {
        Set<Integer> classIds =
                classes.stream().flatMap(CaptureFilter::classIds).collect(Collectors.toSet());
        attributes.forEach(id -> within(id, 0xFFFF, "an attribute ID"));
        return packet -> allows(classIds, packet.mad().madClass().id())
                && allows(attributes, packet.mad().attributeId())
                && allows(lids, packet.remote().lid());
    }

    private static <T> boolean allows(Collection<T> values, T value) {
        return values.isEmpty() || values.contains(value);
    }

    private static Stream<Integer> classIds(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "smp" -> Stream.of(MadClass.SMP.id(), MadClass.DIRECTED_SMP.id());
            case "sa" -> Stream.of(MadClass.SA.id());
            case "pm" -> Stream.of(MadClass.PM.id());
            default -> Stream.of(within(number(text), 0xFF, "a class"));
        };
    }

    private static int number(String text) {
        try {
            return Numbers.parseInt(text.strip());
        } catch (IllegalArgumentException e) {
            throw new CommandFailure("'" + text + "' is not a class such as smp, sa, pm or 0x32", e);
        }
    }

    private static int within(int value, int most, String what) {
        if (value < 0 || value > most) {
            throw new CommandFailure("%s must be 0 to 0x%x, not %d".formatted(what, most, value));
        }
        return value;
    }
}
