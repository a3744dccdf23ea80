package org.madrigal.monitor.internal.state;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.madrigal.monitor.End;
import org.madrigal.wire.Guid;

/** The values that several state files hold. */
public final class Values {
    /** Nearer to 1970 than the 292 years that a count of nanoseconds holds. */
    public static final Instant LAST_TIME = Instant.parse("2250-01-01T00:00:00Z");

    private Values() {}

    public interface Reader<T> {
        T read(DataInput in) throws IOException;
    }

    public interface Writer<T> {
        void write(DataOutput out, T value) throws IOException;
    }

    public static void writeTime(DataOutput out, Instant time) throws IOException {
        out.writeLong(time.toEpochMilli());
    }

    /** A time that no clock gave would fail every sweep that subtracts it from its own. */
    public static Instant readTime(DataInput in) throws IOException {
        Instant time = Instant.ofEpochMilli(in.readLong());
        if (time.isBefore(Instant.EPOCH) || time.isAfter(LAST_TIME)) {
            throw new IOException("it holds the time " + time);
        }
        return time;
    }

    public static void writeEnd(DataOutput out, End end) throws IOException {
        out.writeLong(end.node().value());
        out.writeByte(end.port());
        out.writeUTF(end.name());
    }

    public static End readEnd(DataInput in) throws IOException {
        return new End(Guid.of(in.readLong()), in.readUnsignedByte(), in.readUTF());
    }

    public static <T> void writeOptional(DataOutput out, Optional<T> value, Writer<T> writer) throws IOException {
        out.writeBoolean(value.isPresent());
        if (value.isPresent()) {
            writer.write(out, value.get());
        }
    }

    public static <T> Optional<T> readOptional(DataInput in, Reader<T> reader) throws IOException {
        return in.readBoolean() ? Optional.of(reader.read(in)) : Optional.empty();
    }

    public static <T> void writeList(DataOutput out, Collection<T> values, Writer<T> writer) throws IOException {
        out.writeInt(values.size());
        for (T value : values) {
            writer.write(out, value);
        }
    }

    public static <T> List<T> readList(DataInput in, Reader<T> reader) throws IOException {
        List<T> values = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            values.add(reader.read(in));
        }
        return List.copyOf(values);
    }
}
