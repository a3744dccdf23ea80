package org.madrigal.agent.cc.internal;

import java.util.function.BinaryOperator;
import org.madrigal.api.agent.Exchange;
import org.madrigal.client.cc.CaCongestionSetting;
import org.madrigal.client.cc.CongestionControlTable;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.client.cc.SwitchCongestionSetting;
import org.madrigal.client.cc.SwitchPortCongestionSetting;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Method;
import org.madrigal.wire.Status;
import org.madrigal.wire.smp.NodeInfo;
import org.madrigal.wire.smp.NodeType;

/** A request that its key has admitted, with the registers of the port that it came to. */
record CcRequest(Exchange exchange, NodeInfo node, Registers registers) {
    /** Two blocks are what OpenSM fills at most. */
    static final int TABLE_BLOCKS = 2;

    boolean isSwitch() {
        return node.nodeType() == NodeType.SWITCH;
    }

    void keyInfo() {
        CcKey key = registers.key();
        exchange.reply(isSet() ? key.set(exchange.argument(CongestionKeyInfo.TYPE)) : key.info());
    }

    void switchSetting() {
        if (admitted(isSwitch(), 1)) {
            getOrSet(SwitchCongestionSetting.TYPE, Settings::merge);
        }
    }

    void switchPortSetting() {
        if (admitted(isSwitch(), node.get(NodeInfo.NUM_PORTS) / SwitchPortCongestionSetting.BLOCK_PORTS + 1)) {
            getOrSet(SwitchPortCongestionSetting.TYPE, Settings::merge);
        }
    }

    void caSetting() {
        if (admitted(!isSwitch(), 1)) {
            getOrSet(CaCongestionSetting.TYPE, Settings::merge);
        }
    }

    /** The table has one limit, which the first block keeps. */
    void table() {
        if (!admitted(!isSwitch(), TABLE_BLOCKS)) {
            return;
        }
        AttributeType<CongestionControlTable> type = CongestionControlTable.TYPE;
        if (isSet()) {
            CongestionControlTable wanted = exchange.argument(type);
            int limit = wanted.get(CongestionControlTable.LIMIT);
            if (limit >= TABLE_BLOCKS * CongestionControlTable.BLOCK_ENTRIES) {
                exchange.refuse(Status.INVALID_VALUE);
                return;
            }
            registers.write(wanted, block());
            registers.write(registers.read(type, 0).with(CongestionControlTable.LIMIT, limit), 0);
        }
        int limit = registers.read(type, 0).get(CongestionControlTable.LIMIT);
        exchange.reply(registers.read(type, block()).with(CongestionControlTable.LIMIT, limit));
    }

    private <A extends Attribute<A>> void getOrSet(AttributeType<A> type, BinaryOperator<A> merge) {
        A stored = registers.read(type, block());
        exchange.reply(isSet() ? registers.write(merge.apply(stored, exchange.argument(type)), block()) : stored);
    }

    /** Else it refuses the request. */
    private boolean admitted(boolean nodeHasIt, int blocks) {
        if (nodeHasIt && exchange.request().modifier() < blocks) {
            return true;
        }
        exchange.refuse(nodeHasIt ? Status.INVALID_VALUE : Status.UNSUPPORTED_ATTRIBUTE);
        return false;
    }

    private int block() {
        return (int) exchange.request().modifier();
    }

    private boolean isSet() {
        return exchange.request().method() == Method.SET;
    }
}
