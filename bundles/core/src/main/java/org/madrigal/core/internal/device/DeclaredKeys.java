package org.madrigal.core.internal.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Header;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;

/**
 * Where the published attribute types keep their keys. It outlasts a type's withdrawal, since the packets that snoopers
 * have queued, and those that others still send, hold keys too. Any thread may use it.
 */
public final class DeclaredKeys {
    static final int LIMIT = 65_536;

    /** Stands for every attribute of a class. */
    private static final int HEADER = -1;

    private final List<Map<Place, BitSet>> published = new ArrayList<>();
    private final Map<Place, BitSet> keyBits = new ConcurrentHashMap<>();

    /** The class's version is left out: to blank too much is the safe mistake. */
    private record Place(int classId, int oui, int attributeId) {
        static Place of(MadClass madClass, int attributeId) {
            return new Place(madClass.isSmp() ? MadClass.SMP.id() : madClass.id(), madClass.oui(), attributeId);
        }
    }

    /** Returns the action that withdraws the types, after which the next to declare one of them replaces it. */
    public synchronized Runnable add(List<AttributeType<?>> types) {
        Map<Place, BitSet> declared = new HashMap<>();
        types.forEach(type -> declare(type, declared));
        if (keyBits.size() + declared.size() > LIMIT) {
            throw new IllegalArgumentException("the keys of at most " + LIMIT + " attributes can be blanked");
        }
        published.add(declared);
        declared.keySet().forEach(place -> keyBits.put(place, union(place)));
        return () -> withdraw(declared);
    }

    /** Clears the declared keys in a copy of the MAD's bytes. */
    void blank(Mad mad, byte[] bytes) {
        BitSet none = new BitSet(0);
        BitSet fields = keyBits.getOrDefault(Place.of(mad.madClass(), mad.attributeId()), none);
        if (mad.isRmpp() && !fields.isEmpty()) {
            // Records straddle segments.
            Arrays.fill(bytes, mad.madClass().headerLength(), bytes.length, (byte) 0);
        }
        clear(bytes, fields);
        if (!mad.isRmpp() || mad.get(Header.RMPP_SEGMENT) <= 1) {
            clear(bytes, keyBits.getOrDefault(Place.of(mad.madClass(), HEADER), none));
        }
    }

    private synchronized void withdraw(Map<Place, BitSet> declared) {
        published.remove(declared);
    }

    private BitSet union(Place place) {
        var bits = new BitSet();
        published.stream()
                .map(declared -> declared.get(place))
                .filter(Objects::nonNull)
                .forEach(bits::or);
        return bits;
    }

    private static void declare(AttributeType<?> type, Map<Place, BitSet> declared) {
        BitSet header = declared.computeIfAbsent(Place.of(type.madClass(), HEADER), place -> new BitSet());
        type.format().keyOffset().ifPresent(at -> header.set(at * Byte.SIZE, at * Byte.SIZE + Long.SIZE));
        BitSet fields = declared.computeIfAbsent(Place.of(type.madClass(), type.id()), place -> new BitSet());
        int data = type.format().dataOffset() * Byte.SIZE;
        type.fields().stream()
                .filter(Field::isKey)
                .forEach(key -> fields.set(data + key.offset(), data + key.offset() + key.width()));
    }

    private static void clear(byte[] bytes, BitSet bits) {
        bits.stream()
                .filter(bit -> bit / Byte.SIZE < bytes.length)
                .forEach(bit -> bytes[bit / Byte.SIZE] &= (byte) ~(0x80 >>> (bit % Byte.SIZE)));
    }
}
