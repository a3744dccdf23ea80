package org.madrigal.topology.internal;

import java.util.Locale;
import java.util.regex.Matcher;
import org.madrigal.wire.Guid;
import org.madrigal.wire.smp.NodeType;

/** The {@code key=value} lines that come before a node's. What they leave open is chosen as ibsim would. */
final class Settings {
    private final Guids switches = new Guids(0x20_0000);
    private final Guids adapters = new Guids(0x10_0000);
    private final Guids routers = new Guids(0x30_0000);
    private Rate rate = Rate.DEFAULT;
    private int device;
    private int vendor;
    private long system;
    private long portGuid;

    /** Takes a match of {@link Syntax#SETTING}. */
    void apply(Matcher setting) {
        String key = setting.group("key").toLowerCase(Locale.ROOT);
        String value = setting.group("value");
        switch (key) {
            case "vendid" -> vendor = Numbers.parse(key, value, 0, 0xFF_FFFF);
            case "devid" -> device = Numbers.parse(key, value, 0, 0xFFFF);
            case "sysimgguid" -> system = Numbers.unsigned(key, value);
            case "width", "speed", "extspeed" -> rate = rate.with(key.charAt(0), value);
            default -> {
                Guids guids = key.startsWith("switch") ? switches : key.startsWith("rt") ? routers : adapters;
                guids.set(Numbers.unsigned(key, value), setting.group("sign").equals("+"));
                portGuid = Numbers.guid(setting.group("port"));
            }
        }
    }

    Rate rate() {
        return rate;
    }

    /** The next node's, which uses up the settings that are for one node only. */
    Identity identify(NodeType type, int ports, String id) {
        Guids guids = switch (type) {
            case SWITCH -> switches;
            case ROUTER -> routers;
            default -> adapters;
        };
        Matcher dumped = Syntax.DUMPED_ID.matcher(id);
        long guid = dumped.matches() ? Numbers.guid(dumped.group(1)) : guids.next;
        if (guids.stated && guid != guids.next) {
            throw new IllegalArgumentException(id + " follows a line that gives it the GUID " + Guid.of(guids.next));
        }
        long systemGuid = system != 0 || dumped.matches() ? system : guid;
        var identity = new Identity(type, ports, vendor, device, Guid.of(systemGuid), Guid.of(guid));
        guids.next = guid + (type == NodeType.SWITCH ? 1 : ports + 1);
        guids.stated = false;
        vendor = 0;
        system = 0;
        return identity;
    }

    /** What stood in brackets after the node's GUID, or 0. */
    long takePortGuid() {
        long taken = portGuid;
        portGuid = 0;
        return taken;
    }

    /** The GUIDs of one type of node. */
    private static final class Guids {
        long base;
        long next;
        boolean stated;

        Guids(long first) {
            base = first;
            next = first;
        }

        void set(long value, boolean relative) {
            base = relative ? base : value;
            next = relative ? base + value : value;
            stated = true;
        }
    }
}
