package org.madrigal.agent.cc.internal;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.madrigal.client.cc.CaCongestionSetting;
import org.madrigal.client.cc.SwitchCongestionSetting;
import org.madrigal.client.cc.SwitchPortCongestionSetting;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Field;

/** What a Set makes of the stored value: each setting says in its own way which of its parts count. */
final class Settings {
    /** By their bit in the Control_Map. */
    private static final List<List<Field<SwitchCongestionSetting, ?>>> SWITCH_FIELDS = List.of(
            List.of(SwitchCongestionSetting.VICTIM_MASK),
            List.of(SwitchCongestionSetting.CREDIT_MASK),
            List.of(SwitchCongestionSetting.THRESHOLD, SwitchCongestionSetting.PACKET_SIZE),
            List.of(SwitchCongestionSetting.CS_THRESHOLD, SwitchCongestionSetting.CS_RETURN_DELAY),
            List.of(SwitchCongestionSetting.MARKING_RATE));

    private Settings() {}

    /** The map is kept too, as OpenSM sets a node again at each sweep until the response equals its request. */
    static SwitchCongestionSetting merge(SwitchCongestionSetting stored, SwitchCongestionSetting wanted) {
        long map = wanted.get(SwitchCongestionSetting.CONTROL_MAP);
        Stream<Field<SwitchCongestionSetting, ?>> named =
                bitsOf(map, SWITCH_FIELDS).flatMap(List::stream);
        return copy(named, wanted, stored.with(SwitchCongestionSetting.CONTROL_MAP, map));
    }

    static CaCongestionSetting merge(CaCongestionSetting stored, CaCongestionSetting wanted) {
        Stream<Field<CaCongestionSetting, ?>> named = Stream.concat(
                Stream.of(CaCongestionSetting.PORT_CONTROL, CaCongestionSetting.CONTROL_MAP),
                bitsOf(wanted.get(CaCongestionSetting.CONTROL_MAP), CaCongestionSetting.LEVELS));
        return copy(named, wanted, stored);
    }

    static SwitchPortCongestionSetting merge(SwitchPortCongestionSetting stored, SwitchPortCongestionSetting wanted) {
        return copy(
                SwitchPortCongestionSetting.PORTS.stream()
                        .filter(port -> wanted.get(port).get(SwitchPortCongestionSetting.Element.VALID) != 0),
                wanted,
                stored);
    }

    private static <T> Stream<T> bitsOf(long map, List<T> parts) {
        return IntStream.range(0, parts.size())
                .filter(bit -> (map >>> bit & 1) != 0)
                .mapToObj(parts::get);
    }

    private static <A extends Attribute<A>> A copy(Stream<? extends Field<A, ?>> fields, A from, A to) {
        Attribute.Builder<A> merged = to.toBuilder();
        fields.forEach(field -> copy(field, from, merged));
        return merged.build();
    }

    private static <A extends Attribute<A>, T> void copy(Field<A, T> field, A from, Attribute.Builder<A> to) {
        to.set(field, from.get(field));
    }
}
