package org.madrigal.console.ib.internal.node;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.madrigal.console.CommandFailure;
import org.madrigal.console.internal.text.Numbers;
import org.madrigal.console.internal.text.Text;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.Lid;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.PhysicalState;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortState;

/** The words after ibportstate's port number: at most one action, and any settings with their values. */
record PortOrders(Action action, Map<Setting, Long> settings) {
    /** The SMA refuses a Set with no LID in it. This is the unlikely one that the stock tool sends. */
    private static final Lid PLACEHOLDER = Lid.of(0x1234);

    private static final int EXTENDED_SPEED_BITS = 5;

    enum Action {
        QUERY(PortState.NO_CHANGE, PhysicalState.NO_CHANGE),
        ENABLE(PortState.NO_CHANGE, PhysicalState.POLLING),
        /** As {@link #ENABLE}, but only if the port is disabled. */
        ON(PortState.NO_CHANGE, PhysicalState.POLLING),
        RESET(PortState.NO_CHANGE, PhysicalState.POLLING),
        DISABLE(PortState.NO_CHANGE, PhysicalState.DISABLED),
        OFF(PortState.NO_CHANGE, PhysicalState.DISABLED),
        DOWN(PortState.DOWN, PhysicalState.NO_CHANGE),
        ARM(PortState.ARMED, PhysicalState.NO_CHANGE),
        ACTIVE(PortState.ACTIVE, PhysicalState.NO_CHANGE);

        final PortState state;
        final PhysicalState physicalState;

        Action(PortState state, PhysicalState physicalState) {
            this.state = state;
            this.physicalState = physicalState;
        }
    }

    enum Setting {
        SPEED(0, 15),
        /** LinkSpeedExtEnabled, and from bit 5 up LinkSpeedExtEnabled2, as the stock tool splits it. */
        ESPEED(0, 255),
        FDR10(0, 1),
        /** Or 255, for all that are supported. */
        WIDTH(0, 31),
        VLS(1, 5),
        MTU(1, 5),
        LID(1, 0xBFFF),
        SMLID(1, 0xBFFF),
        LMC(0, 7),
        MKEY(0, -1),
        MKEYLEASE(0, 0xFFFF),
        MKEYPROT(0, 3);

        private final long least;
        private final long most;

        Setting(long least, long most) {
            this.least = least;
            this.most = most;
        }

        long parse(String text) {
            long value = Numbers.parseUnsignedLong(text);
            boolean inRange = Long.compareUnsigned(value, least) >= 0 && Long.compareUnsigned(value, most) <= 0;
            if (!inRange && !(this == WIDTH && value == 255)) {
                throw new CommandFailure(Text.word(this) + " is from " + least + " to " + most
                        + (this == WIDTH ? " or 255" : "") + ", not " + text);
            }
            return value;
        }
    }

    static PortOrders parse(List<String> words) {
        Action action = null;
        Map<Setting, Long> settings = new EnumMap<>(Setting.class);
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            Enum<?> order = orders().filter(known -> Text.word(known).equals(word))
                    .findAny()
                    .orElseThrow(() -> new CommandFailure("'" + word + "' is none of " + String.join(", ", words())));
            if (order instanceof Setting setting) {
                if (!rest.hasNext()) {
                    throw new CommandFailure(word + " needs a value");
                }
                settings.put(setting, setting.parse(rest.next()));
            } else if (action != null) {
                throw new CommandFailure(Text.word(action) + " and " + word + " cannot be done at once");
            } else {
                action = (Action) order;
            }
        }
        return new PortOrders(Objects.requireNonNullElse(action, Action.QUERY), settings);
    }

    static List<String> words() {
        return orders().map(Text::word).toList();
    }

    boolean changeAnything() {
        return action != Action.QUERY || !settings.isEmpty();
    }

    boolean touchKeys() {
        return Stream.of(Setting.MKEY, Setting.MKEYLEASE, Setting.MKEYPROT).anyMatch(settings::containsKey);
    }

    /** What to set on a port that reads like this. In the states and the enabled rates, 0 changes nothing. */
    PortInfo applyTo(PortInfo now) {
        Attribute.Builder<PortInfo> port = now.toBuilder()
                .set(PortInfo.STATE, action.state.code())
                .set(PortInfo.PHYSICAL_STATE, action.physicalState.code())
                .set(PortInfo.LINK_SPEED_EXT_ENABLED, value(Setting.ESPEED, 0) & PortInfo.LINK_SPEED_EXT_ENABLED.max())
                .set(PortInfo.LINK_SPEED_EXT2_ENABLED, value(Setting.ESPEED, 0) >> EXTENDED_SPEED_BITS)
                .set(PortInfo.LID, lid(Setting.LID, now.get(PortInfo.LID)))
                .set(PortInfo.SM_LID, lid(Setting.SMLID, now.get(PortInfo.SM_LID)))
                .set(PortInfo.M_KEY, (long) settings.getOrDefault(Setting.MKEY, now.get(PortInfo.M_KEY)));
        Map.of(Setting.SPEED, PortInfo.LINK_SPEED_ENABLED, Setting.WIDTH, PortInfo.LINK_WIDTH_ENABLED)
                .forEach((setting, field) -> port.set(field, value(setting, 0)));
        Map.of(
                        Setting.VLS,
                        PortInfo.OPERATIONAL_VLS,
                        Setting.MTU,
                        PortInfo.NEIGHBOR_MTU,
                        Setting.LMC,
                        PortInfo.LMC,
                        Setting.MKEYLEASE,
                        PortInfo.M_KEY_LEASE_PERIOD,
                        Setting.MKEYPROT,
                        PortInfo.M_KEY_PROTECT_BITS)
                .forEach((setting, field) -> port.set(field, value(setting, now.get(field))));
        return port.build();
    }

    MlnxExtPortInfo applyTo(MlnxExtPortInfo now) {
        return now.with(MlnxExtPortInfo.STATE_CHANGE_ENABLE, 1)
                .with(MlnxExtPortInfo.LINK_SPEED_ENABLED, value(Setting.FDR10, 0));
    }

    private Lid lid(Setting setting, Lid now) {
        return Lid.of(value(setting, (now.isUnicast() ? now : PLACEHOLDER).value()));
    }

    private int value(Setting setting, int otherwise) {
        return settings.getOrDefault(setting, (long) otherwise).intValue();
    }

    private static Stream<Enum<?>> orders() {
        return Stream.concat(Arrays.stream(Action.values()), Arrays.stream(Setting.values()));
    }
}
