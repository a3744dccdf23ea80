package org.madrigal.launcher.internal.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestTest {
    private final Request request = new Request(Request.Kind.COMMAND, "/a folder", List.of("echo", "Zürich\n", ""));
    private final byte[] bytes = request.encode().array();
    private final DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));

    @Test
    void everyWordArrivesUpToTheLimit() throws Exception {
        assertThat(Request.readFrom(in, bytes.length - Integer.BYTES)).isEqualTo(request);
    }

    @Test
    void aCommandWithNoNameIsRefused() {
        byte[] nameless =
                new Request(Request.Kind.COMMAND, "/", List.of()).encode().array();

        assertThatThrownBy(() -> Request.readFrom(new DataInputStream(new ByteArrayInputStream(nameless)), 100))
                .hasMessageContaining("not one of madrigal's");
    }

    @Test
    void aLongerRequestIsRefused() {
        assertThatThrownBy(() -> Request.readFrom(in, bytes.length - Integer.BYTES - 1))
                .hasMessageContaining("longer than");
    }
}
