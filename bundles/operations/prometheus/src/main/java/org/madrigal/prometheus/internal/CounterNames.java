package org.madrigal.prometheus.internal;

import org.madrigal.wire.pm.Counter;

/** The names that treydock/infiniband_exporter gives the counters, which existing dashboards use. */
final class CounterNames {
    private CounterNames() {}

    static String of(Counter counter) {
        return switch (counter) {
            case XMIT_DATA -> "transmit_data_bytes";
            case RCV_DATA -> "receive_data_bytes";
            case XMIT_PACKETS -> "transmit_packets";
            case RCV_PACKETS -> "receive_packets";
            case UNICAST_XMIT_PACKETS -> "unicast_transmit_packets";
            case UNICAST_RCV_PACKETS -> "unicast_receive_packets";
            case MULTICAST_XMIT_PACKETS -> "multicast_transmit_packets";
            case MULTICAST_RCV_PACKETS -> "multicast_receive_packets";
            case SYMBOL_ERRORS -> "symbol_error";
            case LINK_ERROR_RECOVERIES -> "link_error_recovery";
            case LINK_DOWNED -> "link_downed";
            case RCV_ERRORS -> "receive_errors";
            case RCV_REMOTE_PHYSICAL_ERRORS -> "receive_remote_physical_errors";
            case RCV_SWITCH_RELAY_ERRORS -> "receive_switch_relay_errors";
            case XMIT_DISCARDS -> "transmit_discards";
            case XMIT_CONSTRAINT_ERRORS -> "transmit_constraint_errors";
            case RCV_CONSTRAINT_ERRORS -> "receive_constraint_errors";
            case LOCAL_LINK_INTEGRITY_ERRORS -> "local_link_integrity_errors";
            case EXCESSIVE_BUFFER_OVERRUNS -> "excessive_buffer_overrun_errors";
            case VL15_DROPPED -> "vl15_dropped";
            case XMIT_WAIT -> "transmit_wait";
            case QP1_DROPPED -> "qp1_dropped";
        };
    }
}
