package org.madrigal.driver.verbs.internal.umad;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.madrigal.api.driver.PortHost;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.fuzz.Target;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/** Whatever a umad descriptor gives is one packet, one request that was not answered, or one counted drop. */
public final class UmadTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        Address global =
                new Address(Lid.of(7), 1, Address.GSI_Q_KEY, 0, 0, 0, new Grh(Gid.parse("fe80::9"), 0, 1, 0, 0));
        return Stream.of(MadClass.DIRECTED_SMP, MadClass.PM, MadClass.SA)
                .map(madClass -> {
                    ByteBuffer message = Memory.struct(UmadHeader.SIZE + Mad.SIZE);
                    UmadHeader.write(message, global);
                    Mad.builder(madClass, Method.GET, 1).build().toPacket().writeTo(message.position(UmadHeader.SIZE));
                    return message.array();
                })
                .toList();
    }

    @Override
    public void run(byte[] input) {
        int size = Math.max(0, input.length - UmadHeader.SIZE);
        List<String> told = new ArrayList<>();
        var host = (PortHost) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {PortHost.class},
                (proxy, method, arguments) -> told.add(method.getName()));

        UmadReader.decode(Memory.struct(UmadHeader.SIZE + size).put(0, input), size, 1, 1)
                .accept(host);

        assertThat(told).singleElement().isIn("received", "unanswered", "dropped");
    }
}
