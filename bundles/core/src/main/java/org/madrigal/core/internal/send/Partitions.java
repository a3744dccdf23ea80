package org.madrigal.core.internal.send;

import org.madrigal.api.LocalPort;
import org.madrigal.api.Request;
import org.madrigal.wire.Address;

/** Which entry of the local P_Key table a request is sent with, and what that entry says about a timeout. */
final class Partitions {
    private static final int FULL_MEMBER = 0x8000;
    private static final int DEFAULT_PARTITION = 0x7FFF;

    private Partitions() {}

    static Address destinationOf(Request<?> request, LocalPort local) {
        Address given = request.destination().orElseThrow();
        int index = request.isInDefaultPartition() ? local.defaultPKeyIndex().orElse(0) : 0;
        return index == 0 ? given : given.withPKeyIndex(index);
    }

    /** A receiver drops a packet silently for its P_Key. Returns the text to add to a timeout's message, or an empty one. */
    static String whySilent(Request<?> request, Address tried, LocalPort local) {
        if (request.mad().madClass().isSmp()
                || tried.pKeyIndex() >= local.pKeys().size()) {
            return "";
        }
        int pKey = local.pKeys().get(tried.pKeyIndex());
        int partition = pKey & ~FULL_MEMBER;
        if (request.isInDefaultPartition() && local.defaultPKeyIndex().isEmpty()) {
            return "; %s is not in the default partition".formatted(local);
        }
        if (partition != 0 && (pKey & FULL_MEMBER) == 0) {
            return "; %s is a limited member of partition 0x%04x, which only full members answer"
                    .formatted(local, partition);
        }
        return partition == DEFAULT_PARTITION
                ? ""
                : "; P_Key index %d of %s is not the default partition".formatted(tried.pKeyIndex(), local);
    }
}
