package org.madrigal.itests.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Outcome;

/** The life of the Debian package under the real apt, dpkg and systemd, from its installation to its purge. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InstalledServiceIT {
    private static final String PORT_FILE = "/etc/madrigal/org.madrigal.port-main.cfg";
    private static final String MAIN_PID = "systemctl show --value --property MainPID madrigal";
    private static final String ASK_GREETER = "madrigal mad:get --text 1 0x33/0x02cafe 0x10";
    private static final String NOT_THE_SERVICES =
            "find /var/lib/madrigal /etc/madrigal ! -user madrigal ! -path /var/lib/madrigal/etc";

    private static final Path OLD_UNIT =
            Folders.CHECKOUT.resolve("karaf-assembly/src/main/resources/contrib/madrigal.service");

    private static Container machine;

    @BeforeAll
    static void install() {
        machine = new Container();
        machine.output("apt-get install --yes --no-install-recommends " + Container.PACKAGE);
    }

    @AfterAll
    static void discardTheMachine() {
        if (machine != null) {
            machine.close();
        }
    }

    @Test
    @Order(1)
    void theServiceRunsAsItsOwnUserOnTheHostsPortAndNotOnTheDemo() {
        assertThat(machine.output("systemctl is-enabled madrigal; systemctl is-active madrigal"))
                .isEqualTo("enabled\nactive");
        assertThat(machine.output("stat --format %U /proc/$(" + MAIN_PID + ")")).isEqualTo("madrigal");
        assertThat(machine.output("madrigal mad:ports")).contains("verbs:").doesNotContain("sim:");
        assertThat(machine.output("madrigal status")).contains("verbs:");
        assertThat(machine.output("madrigal --version")).contains(System.getProperty("madrigal.version"));
        assertThat(machine.output("exec 3<> /dev/tcp/127.0.0.1/9315; printf 'GET / HTTP/1.0\\r\\n"
                        + "Host: localhost\\r\\n\\r\\n' >&3; head -1 <&3"))
                .contains("200");
    }

    @Test
    @Order(2)
    void systemdFindsNoFaultInTheUnitAndManNoneInThePage() {
        assertThat(machine.run("systemd-analyze verify madrigal.service")).isEqualTo(new Outcome(0, "", ""));

        Outcome page = machine.run("man --warnings madrigal");
        assertThat(page.successfulOutput()).contains("madrigal-viewers", System.getProperty("madrigal.version"));
        assertThat(page.err()).isEmpty();
    }

    @Test
    @Order(3)
    void bashCompletesVerbsToolsAndOptions() {
        assertThat(completions("sta")).isEqualTo("start status");
        assertThat(completions("perfq")).isEqualTo("perfquery");
        assertThat(completions("status --j")).isEqualTo("--json");
        assertThat(completions("--http-port 0 start --port v")).isEqualTo("verbs:");
    }

    @Test
    @Order(4)
    void rootChangesThePortAndRunsCommandsAndAllStaysTheServices() {
        machine.output("echo 'uri = sim:fat-tree?k=4' > " + PORT_FILE);
        machine.await("madrigal smpquery nodeinfo 1");

        machine.output("madrigal config:property-set -p org.madrigal.monitor errors 25; madrigal fabric:plan save");
        assertThat(machine.output("PATH=/usr/share/madrigal/bin/diags:$PATH ibswitches"))
                .contains("leaf-01-01");
        assertThat(machine.output("madrigal exec --port sim: ibswitches")).contains("leaf-01-01");
        assertThat(machine.output("madrigal attach -- printenv LD_PRELOAD")).startsWith("/usr/lib/madrigal/gateway/");
        assertThat(machine.output(NOT_THE_SERVICES)).isEmpty();
    }

    @Test
    @Order(5)
    void aViewerReadsTheFabricButNeitherChangesItNorReadsTheSettings() {
        machine.output("useradd --groups madrigal-viewers test-viewer; useradd test-other");

        assertThat(machine.output("runuser -u test-viewer madrigal ibswitches")).contains("leaf-01-01");
        assertThat(machine.run("runuser -u test-viewer madrigal fabric:plan delete")
                        .status())
                .isNotZero();
        assertThat(machine.output("madrigal fabric:plan export")).contains("leaf-01-01");
        assertThat(machine.run("runuser -u test-viewer cat /etc/madrigal/users.properties")
                        .failureLine())
                .contains("Permission denied");
        assertThat(machine.run("runuser -u test-other cat /var/lib/madrigal/log/karaf.log")
                        .failureLine())
                .contains("Permission denied");
        assertThat(machine.run("runuser -u test-other madrigal ibswitches").failureLine())
                .doesNotContain("Exception");
    }

    @Test
    @Order(6)
    void systemdRestartsAnInstanceThatWasKilled() {
        machine.output("cp /usr/share/madrigal/examples/greeter.jar /var/lib/madrigal/deploy");
        machine.output("echo 'JAVA_OPTS=-XX:TieredStopAtLevel=1 -Dsite.name=lab' >> /etc/default/madrigal");
        machine.output("kill -KILL $(cat /var/lib/madrigal/data/pid)");

        machine.await(
                "[ $(systemctl show --value --property NRestarts madrigal) = 1 ] && systemctl is-active madrigal");
        assertSettingsAndStateAreInUse();
    }

    @Test
    @Order(7)
    void anUpgradeRestartsTheServiceWithItsSettingsAndStateAndTheNewDefaults() {
        String oldPid = machine.output(MAIN_PID);
        machine.output("""
                dpkg-deb --raw-extract %s /tmp/next
                cd /tmp/next
                rm DEBIAN/md5sums
                sed -i 's/^Version: .*/&+1/' DEBIAN/control
                echo next > usr/share/madrigal/lib/build-id
                echo '# next' | tee -a etc/madrigal/org.madrigal.launcher.cfg usr/share/madrigal/etc/org.madrigal.http.cfg
                dpkg-deb -Znone --build . /packages/next.deb
                dpkg --install /packages/next.deb
                """.formatted(Container.PACKAGE));

        assertThat(machine.output(MAIN_PID)).isNotIn(oldPid, "0");
        assertSettingsAndStateAreInUse();
        assertThat(machine.output("cd /etc/madrigal; tail -qn1 org.madrigal.launcher.cfg org.madrigal.http.cfg"))
                .isEqualTo("# next\n# next");
        assertThat(machine.output(NOT_THE_SERVICES + " ! -name greeter.jar")).isEmpty();
    }

    @Test
    @Order(8)
    void removalStopsTheServiceAndAnotherInstallationFindsAllAsItWas() {
        machine.output("dpkg --remove madrigal");
        assertThat(machine.output("find /proc -maxdepth 1 -user madrigal")).isEmpty();
        assertThat(machine.output("find /usr /lib/ -maxdepth 5 -name '*madrigal*' ! -path '/usr/local/*'"))
                .isEmpty();

        machine.output("dpkg --install /packages/next.deb");
        assertSettingsAndStateAreInUse();
    }

    @Test
    @Order(9)
    void anUpgradeLeavesADisabledServiceStopped() {
        machine.output("systemctl disable --now madrigal; dpkg --install /packages/next.deb");

        assertThat(machine.run("systemctl is-enabled madrigal").out()).isEqualTo("disabled\n");
        assertThat(machine.run("systemctl is-active madrigal").out()).isEqualTo("inactive\n");
        assertThat(machine.run("madrigal status").status()).isEqualTo(3);
        assertThat(machine.run("/usr/share/madrigal/bin/diags/ibswitches").failureLine())
                .contains("no instance is running");
    }

    @Test
    @Order(10)
    void aPurgeLeavesNothingButTheUserAndTheGroups() {
        machine.output("dpkg --purge madrigal");

        assertThat(machine.output("find /etc /var/lib /run -name '*madrigal*'")).isEmpty();
        assertThat(machine.run("dpkg-statoverride --list").out()).doesNotContain("madrigal");
        assertThat(machine.output("id --groups --name madrigal")).isEqualTo("madrigal madrigal-viewers");
    }

    @Test
    @Order(11)
    void aHomeOfTheFirstReleaseIsTakenOverOnceTheStepsOfTheRefusalAreDone() throws IOException {
        machine.copyIn(FirstReleaseIT.INPUTS.resolve("home.tar.gz"), "/tmp/home.tar.gz");
        machine.output("""
                mkdir /var/lib/madrigal
                tar -xzf /tmp/home.tar.gz -C /var/lib/madrigal
                sed -i 's|@HOME@|file:/var/lib/madrigal/|' /var/lib/madrigal/etc/*.cfg
                chown -R madrigal: /var/lib/madrigal
                """);
        machine.copyIn(OLD_UNIT, "/etc/systemd/system/madrigal.service");

        Outcome refusal = machine.run("dpkg --install " + Container.PACKAGE);
        assertThat(refusal.status()).isNotZero();
        assertThat(refusal.err()).contains("installed by hand");

        machine.output(
                refusal.err().lines().filter(line -> line.startsWith("  ")).collect(joining("\n")));
        machine.output("dpkg --install " + Container.PACKAGE);
        assertThat(machine.output("madrigal mad:ports")).contains("sim:fat-tree?k=4", "verbs:");
        assertThat(machine.output("madrigal system:property site.name")).isEqualTo("lab");
        assertThat(machine.output("madrigal fabric:plan -C 'sim:fat-tree?k=4' export"))
                .contains("leaf-01-01");
    }

    private static void assertSettingsAndStateAreInUse() {
        assertThat(machine.output("madrigal mad:ports")).contains("sim:fat-tree?k=4");
        assertThat(machine.output("madrigal config:property-get -p org.madrigal.monitor errors"))
                .isEqualTo("25");
        assertThat(machine.output("madrigal system:property site.name")).isEqualTo("lab");
        assertThat(machine.output("madrigal fabric:plan export")).contains("leaf-01-01");
        machine.await(ASK_GREETER);
    }

    private static String completions(String arguments) {
        return machine.output("""
                set +e
                . /usr/share/bash-completion/bash_completion
                _completion_loader madrigal
                COMP_LINE='madrigal %s' COMP_POINT=${#COMP_LINE}
                COMP_WORDS=($COMP_LINE) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _madrigal
                echo "${COMPREPLY[@]}"
                """.formatted(arguments));
    }
}
