package com.example.sensor;

import java.util.List;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.ClassFormat;
import org.madrigal.wire.Field;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

/** What a switch's sensors read. */
public final class Temperatures extends Attribute<Temperatures> {
    /** Classes 0x30 to 0x4F belong to whoever owns the OUI. This one is made up. */
    public static final ClassFormat SENSOR = ClassFormat.of("Sensor", MadClass.vendor(0x38, 0x02CAFE));

    private static final Layout<Temperatures> LAYOUT = new Layout<>();

    public static final Field<Temperatures, String> PLACE = LAYOUT.text("Place", 24);
    public static final List<Field<Temperatures, Integer>> CELSIUS =
            LAYOUT.array("Celsius", 4, name -> LAYOUT.signed(name, 16));

    public static final AttributeType<Temperatures> TYPE =
            LAYOUT.build("Temperatures", SENSOR, 0x0010, 32, Temperatures::new);

    private Temperatures(Contents<Temperatures> contents) {
        super(contents);
    }

    public int hottest() {
        return CELSIUS.stream().mapToInt(this::get).max().orElseThrow();
    }
}
