package org.madrigal.core.internal.device;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.madrigal.wire.Attribute;
import org.madrigal.wire.AttributeType;
import org.madrigal.wire.Layout;
import org.madrigal.wire.MadClass;

class DeclaredKeysTest {
    @Test
    void typesPastTheLimitAreRefused() {
        var keys = new DeclaredKeys();
        // The class's header takes one of the places.
        keys.add(types(0x30, DeclaredKeys.LIMIT - 1));

        assertThatThrownBy(() -> keys.add(types(0x31, 1)))
                .hasMessage("the keys of at most 65536 attributes can be blanked");
    }

    private static List<AttributeType<?>> types(int classId, int count) {
        MadClass madClass = MadClass.vendor(classId, 0x02cafe);
        return IntStream.range(0, count)
                .<AttributeType<?>>mapToObj(id -> new Layout<Empty>().build("Empty", madClass, id, 0, Empty::new))
                .toList();
    }

    private static final class Empty extends Attribute<Empty> {
        Empty(Contents<Empty> contents) {
            super(contents);
        }
    }
}
