package org.madrigal.api.status;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The service that reports on the core. Each call takes a snapshot, and disturbs no port. */
@ProviderType
public interface Platform {
    /** Every configured port, open or not, in the order of their configurations' names. */
    List<PortReport> ports();

    /** Every agent, highest ranking first. */
    List<AgentReport> agents();
}
