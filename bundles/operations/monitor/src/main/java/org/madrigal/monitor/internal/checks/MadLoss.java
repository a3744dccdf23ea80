package org.madrigal.monitor.internal.checks;

import java.util.Locale;
import java.util.function.Supplier;
import org.madrigal.monitor.Check;
import org.madrigal.monitor.Finding;
import org.madrigal.monitor.Inspection;
import org.madrigal.monitor.Rule;
import org.madrigal.monitor.internal.inspection.SweepInspection;
import org.madrigal.monitor.internal.settings.Thresholds;
import org.madrigal.runtime.internal.window.PacketLoss;

record MadLoss(Supplier<Thresholds> thresholds) implements Check {
    @Override
    public Rule rule() {
        return new Rule(
                "mad-loss",
                Finding.Severity.WARNING,
                "Look for errors on the links near this host, and for VL15Dropped on switches. If they drop SMPs, lower the monitor's window.");
    }

    @Override
    public void run(Inspection sweep) {
        PacketLoss loss = SweepInspection.factsOf(sweep).loss();
        double percent = loss.percent();
        // On a small fabric, one packet would be past any share.
        if (loss.lost() > 1 && percent >= thresholds.get().lossPercent()) {
            sweep.reportSubnet(
                    sweep.topology().origin(),
                    String.format(
                            Locale.ROOT,
                            "management packets are being lost: %d of %d tries (%.1f%%) got no answer in time",
                            loss.lost(),
                            loss.tries(),
                            percent));
        }
    }
}
