package org.madrigal.wire.smp;

/** The logical state of a port. */
public enum PortState {
    /** In a Set, leaves the state as it is. Also stands for any code that is not one of the others. */
    NO_CHANGE(0),
    DOWN(1),
    INITIALIZE(2),
    ARMED(3),
    ACTIVE(4);

    private final int code;

    PortState(int code) {
        this.code = code;
    }

    public static PortState of(int code) {
        return switch (code) {
            case 1 -> DOWN;
            case 2 -> INITIALIZE;
            case 3 -> ARMED;
            case 4 -> ACTIVE;
            default -> NO_CHANGE;
        };
    }

    public int code() {
        return code;
    }
}
