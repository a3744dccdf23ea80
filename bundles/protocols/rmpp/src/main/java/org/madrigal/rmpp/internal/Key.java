package org.madrigal.rmpp.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.madrigal.wire.Address;
import org.madrigal.wire.Grh;
import org.madrigal.wire.Mad;
import org.madrigal.wire.MadClass;
import org.madrigal.wire.Method;

/**
 * Tells one transfer from another on a queue pair.
 *
 * @param method that of the DATA segments
 * @param peer null where the answer may come from anywhere
 */
record Key(
        long transactionId,
        MadClass madClass,
        int method,
        @Nullable Peer peer) {
    /** The transfer that a packet travels with: its DATA, and what its sender says of it. */
    static Key of(Mad packet, Address peer) {
        return new Key(
                packet.transactionId(), packet.madClass(), packet.method().code(), Peer.of(peer));
    }

    /** For a message that this side sends. What is beneath a driver may rewrite the upper half of a request's ID. */
    static Key sent(Mad packet, int method, Address peer) {
        long id = packet.transactionId();
        return new Key(
                (method & Packets.RESPONSE_BIT) == 0 ? id & 0xFFFF_FFFFL : id,
                packet.madClass(),
                method,
                Peer.of(peer));
    }

    /** The methods of the requests that a response with this method can answer. */
    static List<Integer> requestMethods(Method response) {
        return response == Method.GET_RESP
                ? List.of(Method.GET.code(), Method.SET.code())
                : List.of(response.code() ^ Packets.RESPONSE_BIT);
    }

    Key withMethod(int other) {
        return new Key(transactionId, madClass, other, peer);
    }

    Key withAnyPeer() {
        return new Key(transactionId, madClass, method, null);
    }

    /** A queue pair at a GID or, without a GRH, at a LID. */
    record Peer(Object port, int qp) {
        static Peer of(Address address) {
            Grh grh = address.grh();
            return new Peer(grh != null ? grh.remote() : address.lid(), address.qp());
        }
    }
}
