package org.madrigal.redirect.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.LocalPort;
import org.madrigal.wire.Address;
import org.madrigal.wire.ClassPortInfo;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Header;
import org.madrigal.wire.Lid;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Status;

/** Turns the ClassPortInfo of a redirect into an address, and back. */
final class RedirectRecord {
    /** A P_Key without its membership bit. */
    private static final int PARTITION = 0x7FFF;

    /** 4.096 us times 2 to this power is about a second, which is a request's default timeout. */
    private static final int RESPONSE_TIME = 18;

    private RedirectRecord() {}

    /** A port or partition that the record leaves at zero stays that of {@code asked}, the address that redirected. */
    static Address read(Mad response, Address asked, LocalPort local) {
        if (response.data().length() < ClassPortInfo.TYPE.size()) {
            throw unusable(asked, "with no ClassPortInfo");
        }
        ClassPortInfo info = ClassPortInfo.TYPE.decode(response.data());
        Lid lid = info.get(ClassPortInfo.REDIRECT_LID);
        Gid gid = info.get(ClassPortInfo.REDIRECT_GID);
        int qp = info.get(ClassPortInfo.REDIRECT_QP);
        if (qp == 0) {
            throw unusable(asked, "to QP0, which takes only SMPs");
        }
        if (gid.isMulticast() || lid.compareTo(Lid.LAST_UNICAST) > 0) {
            throw unusable(asked, "to " + (gid.isMulticast() ? "GID " + gid : "LID " + lid) + ", which is not unicast");
        }
        boolean samePort = lid.equals(Lid.UNASSIGNED) && gid.equals(Gid.ZERO);
        return new Address(
                samePort ? asked.lid() : lid,
                qp,
                qp == 1 ? Address.GSI_Q_KEY : (int) info.get(ClassPortInfo.REDIRECT_Q_KEY),
                info.get(ClassPortInfo.REDIRECT_SL),
                pKeyIndex(info.get(ClassPortInfo.REDIRECT_P_KEY), asked, local),
                asked.pathBits(),
                samePort ? asked.grh() : grh(info, asked));
    }

    /** The response has the attribute ID of ClassPortInfo, since OpenSM sees a redirect under no other. */
    static Mad write(Mad request, Address target, LocalPort local) {
        if (target.pKeyIndex() >= local.pKeys().size()) {
            throw new IllegalArgumentException("the port " + local + " has no P_Key at index " + target.pKeyIndex());
        }
        Grh grh = Objects.requireNonNullElse(target.grh(), Grh.to(Gid.ZERO));
        ClassPortInfo info = ClassPortInfo.TYPE
                .builder()
                .set(ClassPortInfo.BASE_VERSION, 1)
                .set(ClassPortInfo.CLASS_VERSION, request.madClass().version())
                .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME)
                .set(ClassPortInfo.REDIRECT_GID, grh.remote())
                .set(ClassPortInfo.REDIRECT_TRAFFIC_CLASS, grh.trafficClass())
                .set(ClassPortInfo.REDIRECT_FLOW_LABEL, grh.flowLabel())
                .set(ClassPortInfo.REDIRECT_SL, target.serviceLevel())
                .set(ClassPortInfo.REDIRECT_LID, target.lid())
                .set(ClassPortInfo.REDIRECT_P_KEY, local.pKeys().get(target.pKeyIndex()))
                .set(ClassPortInfo.REDIRECT_QP, target.qp())
                .set(ClassPortInfo.REDIRECT_Q_KEY, Integer.toUnsignedLong(target.qKey()))
                .build();
        return request.response()
                .set(Header.ATTRIBUTE_ID, ClassPortInfo.TYPE.id())
                .status(Status.REDIRECT)
                .data(info)
                .build();
    }

    /** A queue pair of the local port, on the path that a requester took to it. */
    static Address local(int qp, int qKey, Address requester, LocalPort local) {
        Grh came = requester.grh();
        // Only the GID at index 0 is known. Without one, the requester keeps the GID that it used.
        Grh grh = came == null || came.localGidIndex() != 0
                ? null
                : new Grh(local.gid(), 0, came.hopLimit(), came.trafficClass(), came.flowLabel());
        Lid lid = local.lid().isUnicast() ? Lid.of(local.lid().value() | requester.pathBits()) : Lid.UNASSIGNED;
        return new Address(lid, qp, qKey, requester.serviceLevel(), requester.pKeyIndex(), 0, grh);
    }

    private static @Nullable Grh grh(ClassPortInfo info, Address asked) {
        Gid gid = info.get(ClassPortInfo.REDIRECT_GID);
        if (gid.equals(Gid.ZERO)) {
            return null;
        }
        Grh model = Objects.requireNonNullElse(asked.grh(), Grh.to(gid));
        return new Grh(
                gid,
                model.localGidIndex(),
                model.hopLimit(),
                info.get(ClassPortInfo.REDIRECT_TRAFFIC_CLASS),
                info.get(ClassPortInfo.REDIRECT_FLOW_LABEL));
    }

    /** Where the port is both a full and a limited member, full membership reaches more. */
    private static int pKeyIndex(int pKey, Address asked, LocalPort local) {
        int partition = pKey & PARTITION;
        if (partition == 0) {
            return asked.pKeyIndex();
        }
        int full = local.pKeys().indexOf(partition | (PARTITION + 1));
        int index = full >= 0 ? full : local.pKeys().indexOf(partition);
        if (index < 0) {
            throw unusable(asked, "into partition 0x%04x, which the port %s is not in".formatted(partition, local));
        }
        return index;
    }

    private static RedirectFailure unusable(Address asked, String how) {
        return new RedirectFailure(asked + " redirected " + how);
    }
}
