package org.madrigal.wire;

import java.util.function.BiConsumer;
import java.util.function.Function;

/** A field whose value is an object, such as a LID or a block of bytes. */
final class ValueField<A extends Attribute<A>, T> extends Field<A, T> {
    private final Function<byte[], T> reader;
    private final BiConsumer<byte[], T> writer;
    private final Function<T, String> text;

    ValueField(Slot slot, Function<byte[], T> reader, BiConsumer<byte[], T> writer, Function<T, String> text) {
        super(slot);
        this.reader = reader;
        this.writer = writer;
        this.text = text;
    }

    @Override
    T read(byte[] bytes) {
        return reader.apply(bytes);
    }

    @Override
    void write(byte[] bytes, T value) {
        writer.accept(bytes, value);
    }

    @Override
    String format(T value) {
        return text.apply(value);
    }
}
