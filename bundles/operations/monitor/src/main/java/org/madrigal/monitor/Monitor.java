package org.madrigal.monitor;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The service that watches the subnet behind each configured port. Any thread may use it and all that it gives. */
@ProviderType
public interface Monitor {
    /** In the order of their ports' URIs. */
    List<Subnet> subnets();
}
