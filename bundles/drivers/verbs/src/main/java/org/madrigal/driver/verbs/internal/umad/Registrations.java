package org.madrigal.driver.verbs.internal.umad;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.driver.jnr.internal.LibC;
import org.madrigal.driver.verbs.internal.abi.Constants;
import org.madrigal.driver.verbs.internal.abi.Memory;
import org.madrigal.driver.verbs.internal.abi.Structs.UmadRegAttr;
import org.madrigal.driver.verbs.internal.work.Cleanup;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/**
 * A queue pair's registrations with the kernel, each made when it is first needed and kept until the close.
 *
 * <p>The methods of a registration cannot be changed, and making it anew would lose requests. So each method has its own,
 * and a further descriptor is opened whenever one is full.
 */
final class Registrations implements AutoCloseable {
    static final int LIMIT = 16 * Constants.UMAD_CA_MAX_AGENTS;

    private static final int FIRST_REFUSED_VERSION = 0x83;

    private final Umad umad;
    private final Map<Key, Registration> made = new HashMap<>();
    private final Cleanup descriptors = new Cleanup();
    private int fd;
    private int room;

    /** Says that the port has no such queue pair. */
    static final class NoQueuePairException extends IOException {
        private static final long serialVersionUID = 1;

        NoQueuePairException(Umad umad) {
            super(umad.port() + " has no QP" + umad.qp());
        }
    }

    Registrations(Umad umad) throws IOException {
        this.umad = umad;
        openDescriptor();
    }

    /** A registration that claims no method, and so receives only the responses to its own requests. */
    Registration sender(MadClass madClass) throws IOException {
        return get(new Key(madClass, null));
    }

    /** A registration that receives the port's requests of this class and method. */
    Registration listener(MadClass madClass, Method method) throws IOException {
        return get(new Key(madClass, method));
    }

    private Registration get(Key key) throws IOException {
        Registration registration = made.get(key);
        if (registration == null) {
            registration = register(key);
            made.put(key, registration);
        }
        return registration;
    }

    private Registration register(Key key) throws IOException {
        if (made.size() == LIMIT) {
            throw new IOException(umad.port() + " already has " + LIMIT + " registrations with the kernel");
        }
        if (room == 0) {
            openDescriptor();
        }
        int[] id = new int[1];
        int errno = umad.library().umad_register2(fd, key.attributes(), id);
        if (errno != 0) {
            throw errno == Constants.EPROTONOSUPPORT
                    ? new NoQueuePairException(umad)
                    : new IOException(why(key, errno));
        }
        room--;
        return new Registration(fd, id[0]);
    }

    private String why(Key key, int errno) {
        MadClass madClass = key.madClass;
        if (errno == Constants.EINVAL && key.method != null && madClass.version() < FIRST_REFUSED_VERSION) {
            return "another process, a kernel module or another port of this instance holds the claim on " + madClass
                    + " " + key.method + " at " + umad.port() + ": 'fuser -v /dev/infiniband/" + umad.node()
                    + "' lists the processes";
        }
        if (errno == Constants.ENOMEM && madClass.hasOui()) {
            return "the kernel takes 8 OUIs for each class and version, and has no room for " + madClass;
        }
        return "the kernel refuses class " + madClass + " (" + LibC.C.strerror(errno) + ")";
    }

    private void openDescriptor() throws IOException {
        try (var opened = new Cleanup()) {
            int next = umad.open();
            opened.add(() -> umad.library().umad_close_port(next));
            opened.add(new UmadReader(umad, next)::close);
            descriptors.add(opened.keep()::close);
            fd = next;
            room = Constants.UMAD_CA_MAX_AGENTS;
        }
    }

    @Override
    public void close() {
        descriptors.close();
    }

    private record Key(MadClass madClass, @Nullable Method method) {
        byte[] attributes() {
            int code = method == null ? 0 : method.code();
            long bit = method == null ? 0 : 1L << (code % Long.SIZE);
            return Memory.struct(UmadRegAttr.SIZE)
                    .put(UmadRegAttr.MGMT_CLASS, (byte) madClass.id())
                    .put(UmadRegAttr.MGMT_CLASS_VERSION, (byte) madClass.version())
                    .putLong(UmadRegAttr.METHOD_MASK + code / Long.SIZE * Long.BYTES, bit)
                    .putInt(UmadRegAttr.OUI, madClass.oui())
                    .put(UmadRegAttr.RMPP_VERSION, (byte) (madClass.supportsRmpp() ? 1 : 0))
                    .array();
        }
    }
}
