package org.madrigal.wire;

import java.util.function.LongFunction;

/** An unsigned field of up to 64 bits. A full-width value needs {@link Long#compareUnsigned} and its kin. */
public final class LongField<A extends Attribute<A>> extends Field<A, Long> {
    private final LongFunction<String> text;

    LongField(Slot slot, LongFunction<String> text) {
        super(slot);
        this.text = text;
    }

    /** All bits set, which is where a counter stops. */
    public long max() {
        return Bits.max(width());
    }

    @Override
    Long parse(String digits) {
        return slot.parse(digits);
    }

    @Override
    Long read(byte[] bytes) {
        return slot.read(bytes);
    }

    @Override
    void write(byte[] bytes, Long value) {
        slot.write(bytes, value);
    }

    @Override
    String format(Long value) {
        return text.apply(value);
    }

    @Override
    <B extends Attribute<B>> Field<B, Long> movedTo(Slot place) {
        return new LongField<>(place, text);
    }
}
