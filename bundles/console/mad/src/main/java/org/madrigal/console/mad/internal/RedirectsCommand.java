package org.madrigal.console.mad.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.madrigal.api.redirect.Redirects;
import org.madrigal.console.ConsoleCommand;
import org.madrigal.wire.Address;
import org.madrigal.wire.Gid;
import org.madrigal.wire.Grh;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(service = ConsoleCommand.class, scope = ServiceScope.PROTOTYPE)
@Command(name = "mad:redirects", description = "List the redirects that requesters remember, or forget them.")
public final class RedirectsCommand extends ConsoleCommand {
    @Option(names = "--clear", description = "Forget them all, so that each next request asks QP1 again.")
    private boolean clear;

    @Override
    protected void run() throws Exception {
        Redirects redirects = service(Redirects.class);
        if (clear) {
            requireAdmin("clearing redirects");
            int count = redirects.clear();
            report(Map.of("cleared", count), () -> out().println("Redirects cleared: " + count));
            return;
        }
        List<Redirect> known = redirects.list().stream()
                .map(Redirect::of)
                .sorted(Comparator.comparing(Redirect::uri)
                        .thenComparing(Redirect::nodeName)
                        .thenComparing(Redirect::madClass)
                        .thenComparingInt(redirect -> redirect.destination().lid()))
                .toList();
        report(
                known,
                () -> table(
                        List.of("URI", "Requester", "Class", "Destination", "Target", "SL", "P_Key index"),
                        known,
                        Redirect::cells));
    }

    record Redirect(String uri, String nodeName, String madClass, Place destination, Place target) {
        static Redirect of(Redirects.Entry entry) {
            return new Redirect(
                    entry.uri(),
                    entry.node(),
                    entry.madClass().toString(),
                    Place.of(entry.destination()),
                    Place.of(entry.target()));
        }

        List<?> cells() {
            return List.of(uri, nodeName, madClass, destination, target, target.sl(), target.pKeyIndex());
        }
    }

    /** An address without its Q_Key. */
    record Place(int lid, @Nullable Gid gid, int qp, int sl, int pKeyIndex) {
        static Place of(Address address) {
            Grh grh = address.grh();
            return new Place(
                    address.lid().value(),
                    grh == null ? null : grh.remote(),
                    address.qp(),
                    address.serviceLevel(),
                    address.pKeyIndex());
        }

        @Override
        public String toString() {
            return (lid == 0 ? "" : "LID " + lid + " ") + (gid == null ? "" : "GID " + gid + " ") + "QP " + qp;
        }
    }
}
