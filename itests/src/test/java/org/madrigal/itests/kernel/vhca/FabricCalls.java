package org.madrigal.itests.kernel.vhca;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Carries the calls of a test in the guest to the {@link Fabric} on the host, over a serial port. */
public final class FabricCalls {
    private record Call(
            String method, Class<?>[] types, @Nullable Object[] arguments) implements Serializable {}

    private record Result(@Nullable Object value, @Nullable Throwable failure) implements Serializable {}

    private FabricCalls() {}

    /** The guest's end, for one thread at a time. */
    public static Fabric through(RandomAccessFile serialPort) {
        return (Fabric) Proxy.newProxyInstance(
                Fabric.class.getClassLoader(), new Class<?>[] {Fabric.class}, (proxy, method, arguments) -> {
                    write(new Call(method.getName(), method.getParameterTypes(), arguments), serialPort);
                    Result result = (Result) read(serialPort);
                    if (result.failure != null) {
                        throw new AssertionError(method.getName() + " failed on the host", result.failure);
                    }
                    return result.value;
                });
    }

    /** The host's end. Returns only by throwing, once the guest is gone. */
    static void serve(Fabric fabric, DataInput calls, DataOutput results)
            throws IOException, ReflectiveOperationException {
        while (true) {
            Call call = (Call) read(calls);
            Result result;
            try {
                result = new Result(
                        Fabric.class.getMethod(call.method, call.types).invoke(fabric, call.arguments), null);
            } catch (InvocationTargetException e) {
                result = new Result(null, e.getCause());
            }
            write(result, results);
        }
    }

    private static void write(Serializable message, DataOutput to) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var objects = new ObjectOutputStream(bytes)) {
            objects.writeObject(message);
        }
        to.write(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.size()).array());
        to.write(bytes.toByteArray());
    }

    private static Object read(DataInput from) throws IOException, ClassNotFoundException {
        byte[] bytes = new byte[from.readInt()];
        from.readFully(bytes);
        try (var objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            return objects.readObject();
        }
    }
}
