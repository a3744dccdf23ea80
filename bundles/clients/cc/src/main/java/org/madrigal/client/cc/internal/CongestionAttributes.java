package org.madrigal.client.cc.internal;

import java.util.List;
import org.madrigal.api.AttributeTypes;
import org.madrigal.client.cc.CaCongestionLog;
import org.madrigal.client.cc.CaCongestionSetting;
import org.madrigal.client.cc.CongestionClient;
import org.madrigal.client.cc.CongestionControlTable;
import org.madrigal.client.cc.CongestionInfo;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.client.cc.CongestionLog;
import org.madrigal.client.cc.SwitchCongestionLog;
import org.madrigal.client.cc.SwitchCongestionSetting;
import org.madrigal.client.cc.SwitchPortCongestionSetting;
import org.madrigal.client.cc.Timestamp;
import org.madrigal.wire.AttributeType;
import org.osgi.service.component.annotations.Component;

@Component
public final class CongestionAttributes implements AttributeTypes {
    @Override
    public List<AttributeType<?>> types() {
        return List.of(
                CongestionClient.CLASS_PORT_INFO,
                CongestionInfo.TYPE,
                CongestionKeyInfo.TYPE,
                CongestionLog.TYPE,
                SwitchCongestionLog.TYPE,
                CaCongestionLog.TYPE,
                SwitchCongestionSetting.TYPE,
                SwitchPortCongestionSetting.TYPE,
                CaCongestionSetting.TYPE,
                CongestionControlTable.TYPE,
                Timestamp.TYPE);
    }
}
