package org.madrigal.wire.smp;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.IntField;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** A port's forward error correction. The attribute modifier is the port. */
public final class PortInfoExtended extends Attribute<PortInfoExtended> {
    private static final Layout<PortInfoExtended> LAYOUT = new Layout<>();

    public static final LongField<PortInfoExtended> CAPABILITY_MASK = LAYOUT.longHex("CapMask", 32);
    public static final IntField<PortInfoExtended> FEC_ACTIVE = LAYOUT.number("FECModeActive", 16);
    public static final IntField<PortInfoExtended> FDR_FEC_SUPPORTED = LAYOUT.hex("FDRFECModeSupported", 16);
    public static final IntField<PortInfoExtended> FDR_FEC_ENABLED = LAYOUT.hex("FDRFECModeEnabled", 16);
    public static final IntField<PortInfoExtended> EDR_FEC_SUPPORTED = LAYOUT.hex("EDRFECModeSupported", 16);
    public static final IntField<PortInfoExtended> EDR_FEC_ENABLED = LAYOUT.hex("EDRFECModeEnabled", 16);
    public static final IntField<PortInfoExtended> HDR_FEC_SUPPORTED = LAYOUT.hex("HDRFECModeSupported", 16);
    public static final IntField<PortInfoExtended> HDR_FEC_ENABLED = LAYOUT.hex("HDRFECModeEnabled", 16);
    public static final IntField<PortInfoExtended> NDR_FEC_SUPPORTED = LAYOUT.hex("NDRFECModeSupported", 16);
    public static final IntField<PortInfoExtended> NDR_FEC_ENABLED = LAYOUT.hex("NDRFECModeEnabled", 16);

    public static final AttributeType<PortInfoExtended> TYPE =
            LAYOUT.reserved(336).build("PortInfoExtended", MadClass.SMP, 0x0033, 64, PortInfoExtended::new);

    private static final int IN_CAPABILITY_MASK2 = 1 << 1;

    private PortInfoExtended(Contents<PortInfoExtended> contents) {
        super(contents);
    }

    /** Whether a port has the attribute. For a switch, ask of port 0. */
    public static boolean isKnownTo(PortInfo port) {
        return (port.get(PortInfo.CAPABILITY_MASK) & PortInfo.HAS_CAPABILITY_MASK2) != 0
                && (port.get(PortInfo.CAPABILITY_MASK2) & IN_CAPABILITY_MASK2) != 0;
    }
}
