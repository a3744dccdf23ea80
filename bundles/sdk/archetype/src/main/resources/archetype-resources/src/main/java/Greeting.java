package ${package};

import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Field;
import org.madrigal.wire.Layout;
import org.madrigal.wire.LongField;
import org.madrigal.wire.MadClass;

/** An attribute: its fields, in the order of the wire. */
public final class Greeting extends Attribute<Greeting> {
    /** Classes 0x30 to 0x4F belong to whoever owns the OUI. This one is made up. */
    public static final ClassFormat HELLO = ClassFormat.of("Hello", MadClass.vendor(0x34, 0x02CAFE));

    private static final Layout<Greeting> LAYOUT = new Layout<>();

    public static final Field<Greeting, String> TEXT = LAYOUT.text("Text", 208);
    public static final LongField<Greeting> COUNT = LAYOUT.longNumber("Count", 64);

    public static final AttributeType<Greeting> TYPE = LAYOUT.build("Greeting", HELLO, 0x0010, 216, Greeting::new);

    private Greeting(Contents<Greeting> contents) {
        super(contents);
    }
}
