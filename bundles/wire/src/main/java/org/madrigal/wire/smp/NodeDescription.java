package org.madrigal.wire.smp;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Field;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Payload;
import org.madrigal.wire.Printable;

/** A node's name: up to 64 bytes, usually UTF-8, that whoever runs the node chose. It need not be unique. */
public final class NodeDescription extends Attribute<NodeDescription> {
    public static final int MAX_BYTES = 64;

    private static final Layout<NodeDescription> LAYOUT = new Layout<>();

    public static final Field<NodeDescription, Payload> BYTES =
            LAYOUT.bytes("NodeDesc", MAX_BYTES, NodeDescription::text);

    public static final AttributeType<NodeDescription> TYPE =
            LAYOUT.build("NodeDescription", MadClass.SMP, 0x0010, MAX_BYTES, NodeDescription::new);

    private NodeDescription(Contents<NodeDescription> contents) {
        super(contents);
    }

    /** In UTF-8. A name of more than 64 bytes is refused. */
    public static NodeDescription of(String name) {
        return of(Payload.wrap(name.getBytes(UTF_8)));
    }

    public static NodeDescription of(Payload name) {
        return TYPE.builder().set(BYTES, name).build();
    }

    /** The bytes as they came, up to the first NUL. */
    public Payload raw() {
        return beforeNul(get(BYTES));
    }

    /** The name read as UTF-8, and made {@link Printable}. */
    public String text() {
        return text(get(BYTES));
    }

    private static Payload beforeNul(Payload bytes) {
        int length = 0;
        while (length < bytes.length() && bytes.get(length) != 0) {
            length++;
        }
        return bytes.slice(0, length);
    }

    private static String text(Payload bytes) {
        // A malformed byte would grow to the three bytes of the replacement character, and the name past 64.
        return Printable.of(new String(beforeNul(bytes).toByteArray(), UTF_8).replace('\uFFFD', ' '));
    }
}
