package org.madrigal.client.discovery;

import org.osgi.annotation.versioning.ProviderType;

/** The service that follows the configured {@code guid2mkey}. Any thread may use it. */
@ProviderType
public interface MKeySource {
    /** As the files are now, which may block while they are read. Files that cannot be read leave the last map in use. */
    MKeyMap keys();
}
