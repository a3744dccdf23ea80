package org.madrigal.wire.smp;

import java.util.List;

/** The state of a port's physical link. */
public enum PhysicalState {
    /** In a Set, leaves the state as it is. Also stands for any code that is not one of the others. */
    NO_CHANGE(0),
    SLEEP(1),
    POLLING(2),
    DISABLED(3),
    TRAINING(4),
    LINK_UP(5),
    ERROR_RECOVERY(6),
    PHY_TEST(7);

    private static final List<PhysicalState> BY_CODE = List.of(values());

    private final int code;

    PhysicalState(int code) {
        this.code = code;
    }

    public static PhysicalState of(int code) {
        return code >= 0 && code < BY_CODE.size() ? BY_CODE.get(code) : NO_CHANGE;
    }

    public int code() {
        return code;
    }
}
