package org.madrigal.testkit;

/** A service that a {@link TestFabric} uses. */
public interface Deployment extends AutoCloseable {
    /** Withdraws it, as stopping its bundle would. Requests wait for a successor during the grace time. */
    @Override
    void close();
}
