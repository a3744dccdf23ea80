package org.madrigal.testkit;

import org.osgi.annotation.versioning.ProviderType;

/** A service that a {@link TestFabric} uses. */
@ProviderType
public interface Deployment extends AutoCloseable {
    /** Withdraws it, as stopping its bundle would. Requests wait for a successor during the grace time. */
    @Override
    void close();
}
