package org.madrigal.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;
import org.madrigal.wire.sa.Query;
import org.madrigal.wire.sa.SaStatus;

/** A byte that picks an attribute, and a MAD. Any bytes decode, print as plain text, and encode as they came. */
final class AttributeTarget implements Target {
    private static final int COMMON_HEADER = 24;

    @Override
    public List<byte[]> seeds() {
        return AttributeTypes.ALL.stream()
                .map(type -> {
                    var seed = ByteBuffer.allocate(1 + Mad.SIZE).put((byte) AttributeTypes.ALL.indexOf(type));
                    Mad.builder(type.madClass(), Method.GET_RESP, type.id())
                            .build()
                            .writeTo(seed);
                    return seed.array();
                })
                .toList();
    }

    @Override
    public void run(byte[] input) {
        if (input.length == 0) {
            return;
        }
        byte[] bytes = Arrays.copyOfRange(input, 1, input.length);
        Mad mad;
        try {
            mad = Mad.read(ByteBuffer.wrap(bytes));
        } catch (IllegalArgumentException refused) {
            assertThat(bytes.length < COMMON_HEADER || bytes.length > Mad.SIZE)
                    .as("%s", refused)
                    .isTrue();
            return;
        }
        var written = ByteBuffer.allocate(mad.length());
        mad.writeTo(written);
        assertThat(written.array()).isEqualTo(Arrays.copyOf(bytes, Math.max(bytes.length, mad.length())));
        Oracles.isPlain(mad + " " + mad.status() + " " + SaStatus.describe(mad.status()));
        check(AttributeTypes.ALL.get(Byte.toUnsignedInt(input[0]) % AttributeTypes.ALL.size()), mad);
    }

    private static <A extends Attribute<A>> void check(AttributeType<A> type, Mad mad) {
        Payload data = Payload.join(List.of(mad.data(), type.zero().toPayload()));
        A value = type.decode(data);
        assertThat(value.toPayload()).isEqualTo(data.slice(0, type.size()));
        type.fields().forEach(field -> check(value, field));
        // A capability mask names each bit on a line of its own.
        Oracles.isPlain(value.toString().replaceAll("\n\t+", " "));
        if (type.madClass().equals(MadClass.SA) && mad.madClass().equals(MadClass.SA)) {
            assertThat(Query.read(type, mad).matches(value))
                    .as("a query matches its own record")
                    .isTrue();
        }
    }

    private static <A extends Attribute<A>, T> void check(A attribute, Field<A, T> field) {
        T value = attribute.get(field);
        assertThat(attribute.with(field, value).equals(attribute))
                .as("%s is written as it was read", field)
                .isTrue();
        Object json = field.plain(attribute);
        assertThat(json).isInstanceOfAny(String.class, BigInteger.class).hasToString(field.text(attribute));
        if (value instanceof Gid gid) {
            assertThat(Gid.parse(gid.toString())).isEqualTo(gid);
        }
    }
}
