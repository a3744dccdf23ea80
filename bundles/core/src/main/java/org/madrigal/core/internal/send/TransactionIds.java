package org.madrigal.core.internal.send;

/**
 * The layout of our transaction IDs. The lower 32 bits alone identify a tracked request, since Linux overwrites the
 * rest. Where they survive, bits 32 to 46 name the client and bit 47 marks an untracked request, whose lower 32 bits
 * are the client's own. ibsim overwrites the top 16.
 */
final class TransactionIds {
    private static final long UNTRACKED = 1L << 47;

    private TransactionIds() {}

    static long tracked(int client, int sequence) {
        return (long) client << 32 | Integer.toUnsignedLong(sequence);
    }

    static long untracked(int client, long clientsOwn) {
        return UNTRACKED | tracked(client, (int) clientsOwn);
    }

    static int sequence(long id) {
        return (int) id;
    }

    static int client(long id) {
        return (int) (id >>> 32) & Clients.LIMIT;
    }

    static boolean isUntracked(long id) {
        return (id & UNTRACKED) != 0;
    }
}
