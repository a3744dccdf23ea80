package org.madrigal.api.internal.hardware;

/** The IsSM bit of a port's capability mask, by which subnet managers find each other. Any thread may call it. */
@FunctionalInterface
public interface SmCapability {
    /** Sets or clears the bit, as opening and closing Linux's issm device does. */
    void setIsSm(boolean isSm);
}
