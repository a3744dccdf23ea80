package org.madrigal.wire;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable run of bytes, in one piece or gathered from many. Slicing and joining copy nothing. */
public final class Payload {
    public static final Payload EMPTY = wrap(new byte[0]);

    private final byte[] array;
    private final int offset;
    private final int length;
    private final @Nullable Pieces pieces;

    private Payload(byte[] array, int offset, int length, @Nullable Pieces pieces) {
        this.array = array;
        this.offset = offset;
        this.length = length;
        this.pieces = pieces;
    }

    public static Payload copyOf(byte[] bytes) {
        return wrap(bytes.clone());
    }

    /** Shares the array, which the caller must never change again. */
    public static Payload wrap(byte[] bytes) {
        return wrap(bytes, 0, bytes.length);
    }

    static Payload wrap(byte[] bytes, int offset, int length) {
        return new Payload(bytes, offset, length, null);
    }

    /** The parts one after another, with no copy. Together they must be under 2 GiB. */
    public static Payload join(List<Payload> parts) {
        List<Payload> flat = new ArrayList<>(parts.size());
        parts.forEach(part -> flat.addAll(part.contiguousParts()));
        if (flat.size() <= 1) {
            return flat.isEmpty() ? EMPTY : flat.get(0);
        }
        var pieces = new Pieces(flat);
        return new Payload(EMPTY.array, 0, pieces.length, pieces);
    }

    public int length() {
        return length;
    }

    /** The byte at an index, from 0 to 255. */
    public int get(int index) {
        Objects.checkIndex(index, length);
        return pieces == null
                ? Byte.toUnsignedInt(array[offset + index])
                : slice(index, 1).get(0);
    }

    /**
     * A part that shares these bytes, and so keeps all of them in memory.
     *
     * @throws IndexOutOfBoundsException if it reaches past the end
     */
    public Payload slice(int from, int count) {
        Objects.checkFromIndexSize(from, count, length);
        return pieces == null ? wrap(array, offset + from, count) : join(pieces.between(from, from + count));
    }

    /** Read-only views of the pieces, in order and with no copy. A reassembled transfer has one for each segment. */
    public List<ByteBuffer> buffers() {
        return contiguousParts().stream()
                .map(part -> ByteBuffer.wrap(part.array, part.offset, part.length)
                        .slice()
                        .asReadOnlyBuffer())
                .toList();
    }

    /** A copy in one array. */
    public byte[] toByteArray() {
        byte[] copy = new byte[length];
        copyTo(copy, 0, length);
        return copy;
    }

    /** Appends the bytes to a buffer, which must have room for them. */
    public void writeTo(ByteBuffer target) {
        if (pieces == null) {
            target.put(array, offset, length);
        } else {
            pieces.parts.forEach(part -> part.writeTo(target));
        }
    }

    /** Copies the first {@code limit} bytes, or all if there are fewer. */
    void copyTo(byte[] target, int at, int limit) {
        int count = Math.min(limit, length);
        if (pieces == null) {
            System.arraycopy(array, offset, target, at, count);
        } else {
            slice(0, count).writeTo(ByteBuffer.wrap(target, at, count));
        }
    }

    private List<Payload> contiguousParts() {
        if (pieces != null) {
            return pieces.parts;
        }
        return length == 0 ? List.of() : List.of(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Payload payload
                && length == payload.length
                && Arrays.equals(toByteArray(), payload.toByteArray());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(toByteArray());
    }

    /** Two lower-case digits for each byte. */
    public String toHex() {
        return HexFormat.of().formatHex(toByteArray());
    }

    /** The length alone, since the bytes may hold a key. */
    @Override
    public String toString() {
        return length + " bytes";
    }

    /** Contiguous, non-empty parts and where each starts. */
    private static final class Pieces {
        final List<Payload> parts;
        final int[] starts;
        final int length;

        Pieces(List<Payload> parts) {
            this.parts = parts;
            starts = new int[parts.size()];
            int end = 0;
            for (int i = 0; i < starts.length; i++) {
                starts[i] = end;
                end = Math.addExact(end, parts.get(i).length);
            }
            length = end;
        }

        List<Payload> between(int from, int to) {
            int found = Arrays.binarySearch(starts, from);
            List<Payload> cut = new ArrayList<>();
            for (int i = found >= 0 ? found : -found - 2; i < starts.length && starts[i] < to; i++) {
                Payload part = parts.get(i);
                int skip = Math.max(0, from - starts[i]);
                cut.add(part.slice(skip, Math.min(part.length, to - starts[i]) - skip));
            }
            return cut;
        }
    }
}
