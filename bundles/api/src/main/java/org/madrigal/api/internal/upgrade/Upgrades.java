package org.madrigal.api.internal.upgrade;

import java.util.List;

/** The core's service for upgrades. */
public interface Upgrades {
    /**
     * A service property, of type Long, for an agent that is published on behalf of another bundle: that bundle's ID. By
     * default an agent belongs to the bundle that registered it.
     */
    String ON_BEHALF_OF = "madrigal.onBehalfOf";

    /**
     * Call this before the new bundle starts. From then on its agents stand by, whatever their ranking.
     *
     * @param oldBundleId the bundle that it is to replace, or -1 for none
     */
    Upgrade begin(long oldBundleId, long newBundleId);

    /** One upgrade. If it is not committed, stop the new bundle before closing it, so that its agents never serve. */
    interface Upgrade extends AutoCloseable {
        /**
         * Hands each agent's state and requests to its new version. Afterwards the old bundle's agents serve no more, and
         * that bundle can be stopped. It blocks until the old agents have sent the replies that they deferred, for a few
         * seconds at most.
         *
         * @throws UpgradeRefusedException if any new agent is broken or cannot take over; all old ones then serve on
         */
        void commit() throws UpgradeRefusedException;

        /**
         * The same, for a rollback: where an old agent gives no state, or the new one cannot take it, the new one starts
         * without it.
         *
         * @return one line for each agent whose state was lost, with the cause
         * @throws UpgradeRefusedException if any new agent is broken; all old ones then serve on
         */
        List<String> commitEvenWithoutState() throws UpgradeRefusedException;

        @Override
        void close();
    }
}
