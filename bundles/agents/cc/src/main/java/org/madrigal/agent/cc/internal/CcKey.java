package org.madrigal.agent.cc.internal;

import static org.madrigal.client.cc.CongestionKeyInfo.KEY;
import static org.madrigal.client.cc.CongestionKeyInfo.LEASE_PERIOD;
import static org.madrigal.client.cc.CongestionKeyInfo.PROTECT;
import static org.madrigal.client.cc.CongestionKeyInfo.VIOLATIONS;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.madrigal.client.cc.CongestionClient;
import org.madrigal.client.cc.CongestionKeyInfo;
import org.madrigal.wire.Mad;
import org.madrigal.wire.Method;

/** A port's CC_Key, which guards the class as the M_Key guards subnet management. */
final class CcKey {
    private CongestionKeyInfo info;

    /** When the protect bit is cleared, unless the key is used before. Empty while no lease runs. */
    private OptionalLong leaseEnd = OptionalLong.empty();

    CcKey(CongestionKeyInfo info) {
        this.info = info;
    }

    CongestionKeyInfo info() {
        return info;
    }

    /** A request that is not admitted counts as a violation, and gets no answer. */
    boolean admits(Mad request, long nanoTime) {
        if (leaseEnd.isPresent() && nanoTime - leaseEnd.getAsLong() >= 0) {
            info = info.with(PROTECT, 0);
            leaseEnd = OptionalLong.empty();
        }
        if (info.get(KEY) == 0 || info.get(KEY) == CongestionClient.CLASS.key(request)) {
            leaseEnd = OptionalLong.empty();
            return true;
        }
        if (request.method() == Method.GET && info.get(PROTECT) == 0) {
            return true;
        }
        info = info.with(VIOLATIONS, Math.min(info.get(VIOLATIONS) + 1, VIOLATIONS.max()));
        if (leaseEnd.isEmpty() && info.get(LEASE_PERIOD) != 0) {
            leaseEnd = OptionalLong.of(nanoTime + TimeUnit.SECONDS.toNanos(info.get(LEASE_PERIOD)));
        }
        return false;
    }

    CongestionKeyInfo set(CongestionKeyInfo wanted) {
        info = wanted.with(VIOLATIONS, wanted.get(VIOLATIONS) == 0 ? 0 : info.get(VIOLATIONS));
        return info;
    }
}
