package org.madrigal.wire;

import java.util.function.BiFunction;
import java.util.function.Function;

/** A field whose value is an object, such as a LID or a block of bytes. */
final class ValueField<A extends Attribute<A>, T> extends Field<A, T> {
    private final BiFunction<Slot, byte[], T> reader;
    private final Writer<T> writer;
    private final Function<T, String> text;
    private final BiFunction<Slot, String, T> parser;

    interface Writer<T> {
        void write(Slot slot, byte[] bytes, T value);
    }

    ValueField(
            Slot slot,
            BiFunction<Slot, byte[], T> reader,
            Writer<T> writer,
            Function<T, String> text,
            BiFunction<Slot, String, T> parser) {
        super(slot);
        this.reader = reader;
        this.writer = writer;
        this.text = text;
        this.parser = parser;
    }

    @Override
    T parse(String typed) {
        return parser.apply(slot, typed);
    }

    @Override
    T read(byte[] bytes) {
        return reader.apply(slot, bytes);
    }

    @Override
    void write(byte[] bytes, T value) {
        writer.write(slot, bytes, value);
    }

    @Override
    String format(T value) {
        return text.apply(value);
    }

    @Override
    <B extends Attribute<B>> Field<B, T> movedTo(Slot place) {
        return new ValueField<>(place, reader, writer, text, parser);
    }
}
