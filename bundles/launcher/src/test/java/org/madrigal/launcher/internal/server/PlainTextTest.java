package org.madrigal.launcher.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void coloursGoWhereverTheWritesAreSplit() throws IOException {
        byte[] coloured = "a \033[31;1mZürich\033[0m [1]\n".getBytes(UTF_8);
        for (int split = 0; split <= coloured.length; split++) {
            ByteArrayOutputStream result = new ByteArrayOutputStream();
            PlainText text = new PlainText(result);

            text.write(coloured, 0, split);
            text.write(coloured, split, coloured.length - split);

            assertThat(result.toString(UTF_8)).isEqualTo("a Zürich [1]\n");
        }
    }
}
