package org.madrigal.itests.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.madrigal.itests.kernel.Lab.OUR_PORT;
import static org.madrigal.itests.kernel.Lab.result;

import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.madrigal.api.MadPort;
import org.madrigal.api.status.PortReport;
import org.madrigal.itests.support.Child;

/** What docs/verbs.md says a user other than root needs. */
@InGuest
class KernelPrivilegesIT {
    static final String AS_USER = "setpriv --reuid=900 --regid=900 --clear-groups ";
    static final String WITH_CAPABILITY = "--inh-caps=+net_raw --ambient-caps=+net_raw ";

    private static final String JAVA = "java @/java-arguments " + User.class.getName();

    @Test
    void thePortNeedsTheUdevRuleAndAFurtherQueuePairTheCapability(Lab lab) {
        lab.server("rxe1");
        Child plain = lab.start(AS_USER + JAVA);
        Child capable = lab.start(AS_USER + WITH_CAPABILITY + JAVA);
        Stream.of(plain, capable).forEach(user -> user.awaitOutput("\n"));

        applyUdevRule(lab);

        assertThat(plain.finish().successfulOutput().lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .contains("/dev/infiniband/umad", "Permission denied", "90-madrigal.rules"),
                        line -> assertThat(line).isEqualTo("answered on QP1"),
                        line -> assertThat(line).contains("needs the capability CAP_NET_RAW"));
        assertThat(capable.finish().successfulOutput()).endsWith("answered on QP1\nanswered on a further one\n");
    }

    /** The guest has no udev, so this does what the rule says. */
    static void applyUdevRule(Lab lab) {
        String nodes = Stream.of(Path.of("/dev/infiniband").toFile().listFiles())
                .filter(node -> node.getName().startsWith("umad"))
                .map(Object::toString)
                .collect(Collectors.joining(" "));
        lab.afterwards(() -> lab.run("chgrp 0 " + nodes));
        lab.run("chmod 0660 " + nodes);
        lab.run("chgrp 900 " + nodes);
    }

    /** Says what becomes of each step. */
    static final class User {
        private User() {}

        public static void main(String[] arguments) {
            var lab = new Lab();
            System.out.println(lab.configure(OUR_PORT).problem().orElse("opened at once"));
            Lab.until("the port", () -> lab.report(OUR_PORT).state() == PortReport.State.OPEN);
            MadPort port = lab.port(OUR_PORT);
            result(port.send(Patterns.small()));
            System.out.println("answered on QP1");
            try {
                result(port.send(Patterns.small().from(result(port.openQueuePair()))));
                System.out.println("answered on a further one");
            } catch (CompletionException e) {
                System.out.println(e.getCause().getMessage());
            }
            System.exit(0);
        }
    }
}
