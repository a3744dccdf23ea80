package org.madrigal.gateway.internal;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import org.madrigal.api.agent.Claim;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/**
 * What a program asks for when it registers an agent.
 *
 * @param classId 0 for an agent that only sends
 * @param methods the requests that it claims, by method code
 */
record Registration(int classId, int classVersion, int oui, int rmppVersion, BitSet methods) {
    private static final int FIRST_RESERVED_CLASS = 0x50;
    private static final int FIRST_RESERVED_VERSION = 0x83;

    /** Applies the rules of Linux's ib_register_mad_agent. */
    void check() throws ErrnoException {
        MadClass plain = MadClass.of(classId, classVersion);
        require(rmppVersion <= 1, "RMPP has no version " + rmppVersion);
        if (classId == 0) {
            return;
        }
        require(classId < FIRST_RESERVED_CLASS || plain.isSmp(), "class " + plain + " is reserved");
        require(classVersion < FIRST_RESERVED_VERSION, "class version " + classVersion + " is reserved");
        require(rmppVersion == 0 || plain.supportsRmpp(), "class " + plain + " has no RMPP");
        require(!plain.hasOui() || (oui != 0 && oui >>> 24 == 0), "a vendor class needs an OUI of 24 bits");
    }

    MadClass madClass() {
        MadClass plain = MadClass.of(classId, classVersion);
        return plain.hasOui() ? new MadClass(classId, classVersion, oui) : plain;
    }

    boolean usesRmpp() {
        return rmppVersion != 0;
    }

    /** The claims for the method mask. TrapRepress is left out: masks include it, but it is a response. */
    List<Claim> claims() {
        return methods.stream()
                .mapToObj(Method::of)
                .filter(method -> classId != 0 && !method.isResponse())
                .map(method -> new Claim(madClass(), method, OptionalInt.empty()))
                .toList();
    }

    private static void require(boolean condition, String otherwise) throws ErrnoException {
        if (!condition) {
            throw new ErrnoException(Errno.EINVAL, otherwise);
        }
    }
}
