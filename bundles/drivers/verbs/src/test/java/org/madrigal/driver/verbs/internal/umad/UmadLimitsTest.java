package org.madrigal.driver.verbs.internal.umad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.driver.Outbound;
import org.madrigal.api.driver.PortHost;
import org.madrigal.driver.jnr.internal.LibC;
import org.madrigal.driver.verbs.internal.abi.LibUmad;
import org.madrigal.driver.verbs.internal.host.PortName;
import org.madrigal.driver.verbs.internal.work.LoopQueue;
import org.madrigal.wire.Address;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;
import org.madrigal.wire.Payload;

/** With a library whose kernel takes every registration and never has a message. */
class UmadLimitsTest {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    private final Umad umad = new Umad(
            recording(LibUmad.class), new PortName("mlx5_0", 1), "umad0", 1, new LoopQueue(() -> {}), () -> null);

    @Test
    void aRegistrationPastTheLimitIsRefusedAndEachDescriptorIsClosed() throws IOException {
        try (var registrations = new Registrations(umad)) {
            for (int oui = 0; oui < Registrations.LIMIT; oui++) {
                registrations.sender(MadClass.vendor(0x33, oui + 1));
            }
            assertThatThrownBy(() -> registrations.sender(MadClass.PM))
                    .hasMessageContaining("already has 512 registrations");
            assertThat(registrations.sender(MadClass.vendor(0x33, 1))).isNotNull();
        }
        assertThat(calls).filteredOn(call -> call.startsWith("umad_close_port")).hasSize(16);
    }

    @Test
    void aMessagePastTheLimitIsNeitherSentNorTakenIn() throws IOException {
        Mad huge = Mad.builder(MadClass.SA, Method.GET_TABLE, 1)
                .rmpp(true)
                .data(Payload.wrap(new byte[Umad.LONGEST_MESSAGE]))
                .build();
        var qp = new KernelQueuePair(umad, (send, write) -> write.run(), (mad, errno) -> Optional.empty());
        qp.send(recording(Outbound.class, huge, Address.gsi(Lid.of(1))));
        qp.close();
        UmadReader.decode(ByteBuffer.allocate(0), Umad.LONGEST_MESSAGE + 1, 1, 1)
                .accept(recording(PortHost.class));

        assertThat(calls)
                .anyMatch(call -> call.matches("failed.*the limit is 64 MiB.*"))
                .contains("dropped[rmpp-too-long]")
                .noneMatch(call -> call.startsWith("umad_send"));
    }

    /** Each method gives the result that has its type, or else 0. */
    private <T> T recording(Class<T> type, Object... results) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getName().equals("umad_recv")) {
                        return -LibC.EAGAIN;
                    }
                    calls.add(method.getName() + Arrays.toString(arguments));
                    return Stream.of(results)
                            .filter(method.getReturnType()::isInstance)
                            .findFirst()
                            .orElse(0);
                }));
    }
}
