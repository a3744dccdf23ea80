package org.madrigal.console.ib.internal.node;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.console.Fields;
import org.madrigal.console.ib.internal.stock.Answer;
import org.madrigal.console.ib.internal.stock.RemoteNode;
import org.madrigal.console.ib.internal.stock.Target;
import org.madrigal.wire.Field;
import org.madrigal.wire.smp.LinkSpeed;
import org.madrigal.wire.smp.LinkWidth;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;
import org.madrigal.wire.smp.PortInfo;

/**
 * A port as ibportstate shows it.
 *
 * @param where its address and number, for the headings
 * @param masks the PortInfo that has its capability masks
 * @param vendor null where the device is not known to have it
 */
record PortView(
        String where,
        boolean onSwitch,
        int number,
        PortInfo info,
        PortInfo masks,
        @Nullable MlnxExtPortInfo vendor) {
    private static final List<Field<PortInfo, ?>> USUAL = List.of(
            PortInfo.STATE,
            PortInfo.PHYSICAL_STATE,
            PortInfo.LID,
            PortInfo.SM_LID,
            PortInfo.LMC,
            PortInfo.LINK_WIDTH_SUPPORTED,
            PortInfo.LINK_WIDTH_ENABLED,
            PortInfo.LINK_WIDTH_ACTIVE,
            PortInfo.LINK_SPEED_SUPPORTED,
            PortInfo.LINK_SPEED_ENABLED,
            PortInfo.LINK_SPEED_ACTIVE);
    private static final List<Field<PortInfo, ?>> EXTENDED =
            List.of(PortInfo.LINK_SPEED_EXT_SUPPORTED, PortInfo.LINK_SPEED_EXT_ENABLED, PortInfo.LINK_SPEED_EXT_ACTIVE);
    private static final List<Field<PortInfo, ?>> XDR = List.of(
            PortInfo.LINK_SPEED_EXT2_SUPPORTED, PortInfo.LINK_SPEED_EXT2_ENABLED, PortInfo.LINK_SPEED_EXT2_ACTIVE);
    private static final List<Field<PortInfo, ?>> KEYS =
            List.of(PortInfo.M_KEY, PortInfo.M_KEY_LEASE_PERIOD, PortInfo.M_KEY_PROTECT_BITS);

    static PortView read(RemoteNode node, NodeInfo identity, int number, Target shownAs) throws InterruptedException {
        boolean onSwitch = identity.nodeType() == NodeType.SWITCH;
        PortInfo info = node.get(PortInfo.TYPE, number);
        return new PortView(
                shownAs + " port " + number,
                onSwitch,
                number,
                info,
                onSwitch && number != 0 ? node.get(PortInfo.TYPE, 0) : info,
                MlnxExtPortInfo.isKnownTo(identity) ? node.get(MlnxExtPortInfo.TYPE, number) : null);
    }

    PortView with(PortInfo changed) {
        return new PortView(where, onSwitch, number, changed, masks, null);
    }

    boolean hasExtendedSpeeds() {
        return (masks.get(PortInfo.CAPABILITY_MASK) & PortInfo.HAS_EXTENDED_SPEEDS) != 0;
    }

    /** Whether it is one of those that have a LID and an M_Key. */
    boolean isEndPort() {
        return !onSwitch || number == 0;
    }

    Answer answer(boolean showKeys) {
        List<Field<PortInfo, ?>> shown = new ArrayList<>(USUAL);
        shown.addAll(hasExtendedSpeeds() ? EXTENDED : List.of());
        shown.addAll(masks.hasExtendedSpeeds2() ? XDR : List.of());
        shown.addAll(isEndPort() ? KEYS : List.of());
        Fields fields = Fields.of(info, shown, showKeys);
        String text = Answer.of("Port info: " + where, fields).text();
        Map<String, Object> data = fields.data();
        if (vendor != null) {
            Answer more = answer(vendor);
            text += more.text();
            data.put("MlnxExtPortInfo", more.data());
        }
        return new Answer(text, data);
    }

    Answer answer(MlnxExtPortInfo attribute) {
        return Answer.of("MLNX ext Port info: " + where, Fields.of(attribute));
    }

    /** What is below the best that both ends of the link have enabled. */
    List<String> shortfalls(PortView peer) {
        LinkWidth widest = LinkWidth.widestOf(enabledWidths() & peer.enabledWidths());
        LinkSpeed fastest = Collections.min(List.of(fastestEnabled(), peer.fastestEnabled()));
        LinkWidth width = LinkWidth.active(info);
        LinkSpeed speed = vendor == null
                ? LinkSpeed.active(info, masks)
                : LinkSpeed.active(info, masks).refinedBy(vendor);
        List<String> found = new ArrayList<>();
        if (widest.compareTo(width) > 0) {
            found.add("the link runs at " + width + ", though both ends have " + widest + " enabled");
        }
        if (speed != LinkSpeed.UNKNOWN && fastest.compareTo(speed) > 0) {
            found.add("the link runs at " + speed + ", though both ends have " + fastest + " enabled");
        }
        return found;
    }

    private int enabledWidths() {
        return info.get(PortInfo.LINK_WIDTH_ENABLED) & info.get(PortInfo.LINK_WIDTH_SUPPORTED);
    }

    private LinkSpeed fastestEnabled() {
        PortInfo enabled = info.toBuilder()
                .set(
                        PortInfo.LINK_SPEED_SUPPORTED,
                        info.get(PortInfo.LINK_SPEED_SUPPORTED) & info.get(PortInfo.LINK_SPEED_ENABLED))
                .set(
                        PortInfo.LINK_SPEED_EXT_SUPPORTED,
                        info.get(PortInfo.LINK_SPEED_EXT_SUPPORTED) & enabledExtendedSpeeds())
                .set(
                        PortInfo.LINK_SPEED_EXT2_SUPPORTED,
                        info.get(PortInfo.LINK_SPEED_EXT2_SUPPORTED) & info.get(PortInfo.LINK_SPEED_EXT2_ENABLED))
                .build();
        LinkSpeed speed = LinkSpeed.fastestSupported(enabled, masks);
        return speed == LinkSpeed.QDR && vendor != null && (vendor.get(MlnxExtPortInfo.LINK_SPEED_ENABLED) & 1) != 0
                ? LinkSpeed.FDR10
                : speed;
    }

    private int enabledExtendedSpeeds() {
        int allDisabled = 30;
        return info.get(PortInfo.LINK_SPEED_EXT_ENABLED) == allDisabled ? 0 : info.get(PortInfo.LINK_SPEED_EXT_ENABLED);
    }
}
