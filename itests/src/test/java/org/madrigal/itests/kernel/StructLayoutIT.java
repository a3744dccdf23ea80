package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.Structs;
import org.madrigal.itests.support.Folders;

/** Has the C compiler check every offset, size and constant of the verbs driver against rdma-core's headers. */
class StructLayoutIT {
    private static final String INCLUDES = """
            #include <errno.h>
            #include <fcntl.h>
            #include <stddef.h>
            #include <infiniband/umad.h>
            #include <infiniband/verbs.h>
            """;

    @Test
    void ourOffsetsSizesAndConstantsAreThoseOfTheHeaders() throws Exception {
        var source = new StringBuilder(INCLUDES);
        for (Class<?> struct : Structs.class.getClasses()) {
            String name = "struct "
                    + struct.getSimpleName().replaceAll("(?<=.)[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            for (Field field : struct.getFields()) {
                String member = field.getName().toLowerCase(Locale.ROOT).replace("__", ".");
                source.append(assertion(
                        member.equals("size") ? "sizeof(" + name + ")" : "offsetof(" + name + ", " + member + ")",
                        field));
            }
        }
        for (Field constant : Constants.class.getFields()) {
            source.append(assertion(constant.getName(), constant));
        }
        assertThat(source).contains("offsetof(struct ibv_context, ops.post_send) == 208", "IBV_QPT_UD == 4");

        Path file = Files.writeString(Folders.scratch("layout").resolve("layout.c"), source);
        Compiler.run(file.getParent(), "-fsyntax-only", file.toString()).successfulOutput();
    }

    private static String assertion(String expression, Field ours) throws IllegalAccessException {
        return "_Static_assert(%s == %d, \"%s\");\n".formatted(expression, ours.getInt(null), ours);
    }
}
