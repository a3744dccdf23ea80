package org.madrigal.driver.sim.internal.hardware;

import java.util.Arrays;
import java.util.List;
import org.madrigal.wire.smp.PKeyTable;

/** A port's P_Key table, unpacked. Immutable. */
public final class Partitions {
    public static final int DEFAULT_KEY = 0xFFFF;
    static final Partitions DEFAULT = new Partitions(new int[] {DEFAULT_KEY});

    private static final int FULL_MEMBER = 0x8000;

    /** The P_Keys by index, without the unused entries at the end. */
    private final int[] keys;

    private Partitions(int[] keys) {
        this.keys = keys;
    }

    public static boolean isValid(int key) {
        return (key & ~FULL_MEMBER) != 0;
    }

    public Partitions with(int block, PKeyTable entries) {
        int first = block * PKeyTable.ENTRIES;
        int[] changed = Arrays.copyOf(keys, Math.max(keys.length, first + PKeyTable.ENTRIES));
        for (int entry = 0; entry < PKeyTable.ENTRIES; entry++) {
            changed[first + entry] = entries.get(PKeyTable.pKey(entry));
        }
        int used = changed.length;
        while (used > 0 && changed[used - 1] == 0) {
            used--;
        }
        return new Partitions(Arrays.copyOf(changed, used));
    }

    public int key(int index) {
        return index < keys.length ? keys[index] : 0;
    }

    /** The entry that lets an end port take a packet, or -1. Two limited members cannot talk to each other. */
    public int indexFor(int packetKey) {
        for (int index = 0; index < keys.length; index++) {
            if (samePartition(keys[index], packetKey) && ((keys[index] | packetKey) & FULL_MEMBER) != 0) {
                return index;
            }
        }
        return -1;
    }

    /** Whether a switch port lets a packet pass. */
    boolean includes(int packetKey) {
        for (int key : keys) {
            if (samePartition(key, packetKey)) {
                return true;
            }
        }
        return false;
    }

    public List<Integer> toList() {
        return Arrays.stream(keys).boxed().toList();
    }

    private static boolean samePartition(int one, int other) {
        return ((one ^ other) & ~FULL_MEMBER) == 0;
    }
}
