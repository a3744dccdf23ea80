package org.madrigal.wire;

import java.util.function.IntFunction;

/** An unsigned field of up to 31 bits. */
public final class IntField<A extends Attribute<A>> extends Field<A, Integer> {
    private final IntFunction<String> text;

    IntField(Slot slot, IntFunction<String> text) {
        super(slot);
        this.text = text;
    }

    public int max() {
        return (int) Bits.max(width());
    }

    @Override
    Integer parse(String digits) {
        return (int) slot.parse(digits);
    }

    @Override
    Integer read(byte[] bytes) {
        return (int) slot.read(bytes);
    }

    @Override
    void write(byte[] bytes, Integer value) {
        slot.write(bytes, value);
    }

    @Override
    String format(Integer value) {
        return text.apply(value);
    }

    @Override
    <B extends Attribute<B>> Field<B, Integer> movedTo(Slot place) {
        return new IntField<>(place, text);
    }
}
