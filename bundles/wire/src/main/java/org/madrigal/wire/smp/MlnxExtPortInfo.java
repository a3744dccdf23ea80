package org.madrigal.wire.smp;

import java.util.Set;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** The vendor attribute that tells FDR10 from QDR. The attribute modifier is the port. */
public final class MlnxExtPortInfo extends Attribute<MlnxExtPortInfo> {
    private static final Layout<MlnxExtPortInfo> LAYOUT = new Layout<>();

    public static final IntField<MlnxExtPortInfo> STATE_CHANGE_ENABLE =
            LAYOUT.reserved(24).hex("StateChangeEnable", 8);
    public static final IntField<MlnxExtPortInfo> LINK_SPEED_SUPPORTED =
            LAYOUT.reserved(24).hex("LinkSpeedSupported", 8);
    public static final IntField<MlnxExtPortInfo> LINK_SPEED_ENABLED =
            LAYOUT.reserved(24).hex("LinkSpeedEnabled", 8);
    public static final IntField<MlnxExtPortInfo> LINK_SPEED_ACTIVE =
            LAYOUT.reserved(24).hex("LinkSpeedActive", 8);

    public static final AttributeType<MlnxExtPortInfo> TYPE =
            LAYOUT.reserved(384).build("MlnxExtPortInfo", MadClass.SMP, 0xFF90, 64, MlnxExtPortInfo::new);

    private static final int FDR10 = 1;
    private static final int BULL = 0x119F;
    private static final Set<Integer> DEVICES =
            Set.of(0xA2D2, 0xC738, 0xC739, 0xC73A, 0xC73B, 0xC839, 0xCB20, 0xCF08, 0xCF09, 0xD2F0);

    private MlnxExtPortInfo(Contents<MlnxExtPortInfo> contents) {
        super(contents);
    }

    /** What a port answers whose link has this speed. */
    public static MlnxExtPortInfo of(LinkSpeed speed) {
        int bit = speed == LinkSpeed.FDR10 ? FDR10 : 0;
        return TYPE.builder()
                .set(LINK_SPEED_SUPPORTED, bit)
                .set(LINK_SPEED_ENABLED, bit)
                .set(LINK_SPEED_ACTIVE, bit)
                .build();
    }

    /** Whether a device is known to have the attribute. To another vendor's, the number could mean anything. */
    public static boolean isKnownTo(NodeInfo node) {
        int device = node.get(NodeInfo.DEVICE_ID);
        return DEVICES.contains(device)
                || (device >= 0x1003 && device <= 0x101B)
                || (node.get(NodeInfo.VENDOR_ID) == BULL && isBullWithMellanoxChip(device));
    }

    public boolean isFdr10() {
        return (get(LINK_SPEED_ACTIVE) & FDR10) != 0;
    }

    private static boolean isBullWithMellanoxChip(int device) {
        return switch (device) {
            case 0x1B02, 0x1B50, 0x1BA0, 0x1BD0, 0x1BD1, 0x1BD2, 0x1BD3, 0x1BD4, 0x1BD5, 0x1BF0 -> true;
            case 0x1B33, 0x1B40, 0x1B41, 0x1B60, 0x1B61, 0x1B73, 0x1B83, 0x1B93, 0x1B94 -> true;
            case 0x1BB4, 0x1BB5, 0x1BC4, 0x1BC5, 0x1BC6 -> true;
            default -> false;
        };
    }
}
