package org.madrigal.wire.smp;

import java.util.List;

/** A port's capability masks as {@code smpquery} prints them: the number, then a line for each bit. */
final class CapabilityText {
    private static final String UNNAMED = "";

    // The lowest bit first. "Communicaton" is how the stock tool spells it.
    private static final List<String> MASK = List.of(
            UNNAMED,
            "IsSM",
            "IsNoticeSupported",
            "IsTrapSupported",
            "IsOptionalIPDSupported",
            "IsAutomaticMigrationSupported",
            "IsSLMappingSupported",
            "IsMKeyNVRAM",
            "IsPKeyNVRAM",
            "IsLedInfoSupported",
            "IsSMdisabled",
            "IsSystemImageGUIDsupported",
            "IsPkeySwitchExternalPortTrapSupported",
            UNNAMED,
            "IsExtendedSpeedsSupported",
            "IsCapabilityMask2Supported",
            "IsCommunicatonManagementSupported",
            "IsSNMPTunnelingSupported",
            "IsReinitSupported",
            "IsDeviceManagementSupported",
            "IsVendorClassSupported",
            "IsDRNoticeSupported",
            "IsCapabilityMaskNoticeSupported",
            "IsBootManagementSupported",
            "IsLinkRoundTripLatencySupported",
            "IsClientRegistrationSupported",
            "IsOtherLocalChangesNoticeSupported",
            "IsLinkSpeedWidthPairsTableSupported",
            "IsVendorSpecificMadsTableSupported",
            "IsMcastPkeyTrapSuppressionSupported",
            "IsMulticastFDBTopSupported",
            "IsHierarchyInfoSupported");
    private static final List<String> MASK2 = List.of(
            "IsSetNodeDescriptionSupported",
            "IsPortInfoExtendedSupported",
            "IsVirtualizationSupported",
            "IsSwitchPortStateTableSupported",
            "IsLinkWidth2xSupported",
            "IsLinkSpeedHDRSupported",
            "IsMKeyProtectBitsExtSupported",
            "IsEnhancedTrap128Supported",
            "IsPartitionTopSupported",
            "IsEnhancedQoSArbiterSupported",
            "IsLinkSpeedNDRSupported");

    private CapabilityText() {}

    static String mask(long mask) {
        return lines(MASK, mask);
    }

    static String mask2(int mask) {
        return lines(MASK2, mask);
    }

    private static String lines(List<String> names, long mask) {
        var text = new StringBuilder("0x").append(Long.toHexString(mask));
        for (int bit = 0; bit < names.size(); bit++) {
            if ((mask >> bit & 1) != 0 && !names.get(bit).equals(UNNAMED)) {
                text.append("\n\t\t\t\t").append(names.get(bit));
            }
        }
        return text.toString();
    }
}
