package org.madrigal.console.mad.internal;

import java.util.List;
import java.util.stream.Stream;
import org.madrigal.api.AttributeTypes;
import org.madrigal.api.internal.pm.OptionalAttribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.pm.PortCounters;
import org.madrigal.wire.pm.PortCountersExtended;
import org.madrigal.wire.pm.PortRcvErrorDetails;
import org.madrigal.wire.pm.PortXmitDiscardDetails;
import org.madrigal.wire.smp.GuidInfo;
import org.madrigal.wire.smp.LinearForwardingTable;
import org.madrigal.wire.smp.MlnxExtPortInfo;
import org.madrigal.wire.smp.MulticastForwardingTable;
import org.madrigal.wire.smp.NodeDescription;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.PKeyTable;
import org.madrigal.wire.smp.PortInfo;
import org.madrigal.wire.smp.PortInfoExtended;
import org.madrigal.wire.smp.SlToVlTable;
import org.madrigal.wire.smp.SmInfo;
import org.madrigal.wire.smp.SwitchInfo;
import org.madrigal.wire.smp.VlArbitrationTable;
import org.osgi.service.component.annotations.Component;

/** The attributes of subnet and performance management. The SA's records are left to saquery, which has their masks. */
@Component
public final class StandardAttributes implements AttributeTypes {
    private static final List<AttributeType<?>> TYPES = Stream.<AttributeType<?>>concat(
                    Stream.of(
                            NodeDescription.TYPE,
                            NodeInfo.TYPE,
                            SwitchInfo.TYPE,
                            GuidInfo.TYPE,
                            PortInfo.TYPE,
                            PKeyTable.TYPE,
                            SlToVlTable.TYPE,
                            VlArbitrationTable.TYPE,
                            LinearForwardingTable.TYPE,
                            MulticastForwardingTable.TYPE,
                            SmInfo.TYPE,
                            PortInfoExtended.TYPE,
                            MlnxExtPortInfo.TYPE,
                            ClassPortInfo.TYPE,
                            ClassPortInfo.TYPE.in(MadClass.SA),
                            PortCounters.TYPE,
                            PortCountersExtended.TYPE,
                            PortRcvErrorDetails.TYPE,
                            PortXmitDiscardDetails.TYPE),
                    Stream.of(OptionalAttribute.values()).map(OptionalAttribute::type))
            .toList();

    @Override
    public List<AttributeType<?>> types() {
        return TYPES;
    }
}
