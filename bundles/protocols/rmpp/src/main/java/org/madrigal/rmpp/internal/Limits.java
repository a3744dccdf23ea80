package org.madrigal.rmpp.internal;

/** How large one message may be, and how many transfers may hold how much memory. */
record Limits(int messageMiB, int transfers, int memoryMiB) {
    static final int MESSAGE_MIB = 64;
    static final int TRANSFERS = 16_384;
    static final int MEMORY_MIB = 256;
    static final Limits DEFAULT = new Limits(MESSAGE_MIB, TRANSFERS, MEMORY_MIB);

    Limits {
        if (messageMiB < 1 || messageMiB > 1024) {
            throw new IllegalArgumentException("maxMessageMiB must be 1 to 1024, not " + messageMiB);
        }
        if (transfers < 1) {
            throw new IllegalArgumentException("maxTransfers must be at least 1, not " + transfers);
        }
        if (memoryMiB < 1) {
            throw new IllegalArgumentException("maxMemoryMiB must be at least 1, not " + memoryMiB);
        }
    }
}
