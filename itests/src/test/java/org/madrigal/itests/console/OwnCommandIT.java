package org.madrigal.itests.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Http;
import org.madrigal.itests.support.Madrigal;
import org.madrigal.itests.support.TestBundle;
import org.madrigal.testsupport.SharedFolder;
import org.osgi.framework.Constants;

/** A command from a bundle of the user's own, and the names that all commands take, on a real fabric's dump. */
class OwnCommandIT {
    private static final String LEAF = "A09-P1-IBLEAF-04-04";

    @AutoClose
    private static Madrigal madrigal;

    @BeforeAll
    static void start() {
        Path dump = SharedFolder.file("topologies/dgx-ndr-622.topo");
        madrigal = Madrigal.inNewHome().startWithHttp("sim:" + dump);
    }

    @Test
    void aCommandComesWithItsBundleOutlivesAnUpgradeAndGoesWithIt() throws IOException {
        madrigal.deploy(jar("1.0.0", "prototype"), "guid.jar");
        awaitBundles(listed -> listed.contains("1.0.0"));
        String guid = madrigal.output("node:guid " + LEAF).strip();
        assertThat(madrigal.output("ibswitches").lines())
                .filteredOn(line -> line.contains(LEAF))
                .singleElement()
                .asString()
                .contains(guid);
        assertThat(madrigal.output("node:guid --help")).contains("Print a node's GUID.", "--json", "-C, --Ca");

        Path jar = madrigal.deploy(jar("2.0.0", "prototype"), "guid.jar");
        awaitBundles(listed -> listed.contains("2.0.0") && !listed.contains("1.0.0"));
        assertThat(madrigal.output("guid --json " + LEAF)).contains("\"guid\" : \"" + guid + "\"");

        Files.delete(jar);
        awaitBundles(String::isEmpty);
        assertThat(madrigal.exec("node:guid 1").failureLine()).contains("node:guid");
    }

    @Test
    void aCommandWhoseRunsWouldShareAnInstanceIsLeftOutWithTheCure() throws IOException {
        madrigal.output("bundle:install -s " + jar("3.0.0", "singleton").toUri());

        assertThat(madrigal.run("status").out()).contains("GuidCommand needs scope = PROTOTYPE");

        madrigal.output("bundle:uninstall org.example.guid");
        assertThat(madrigal.run("status").out()).doesNotContain("GuidCommand");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fabric:top %s",
                "sim:counter %s 35",
                "mad:get %s 4 1",
                "smpquery nodeinfo %s",
                "ibqueryerrors -G %s",
                "saquery %s",
                "saquery -p --dlid 1 --slid %s"
            })
    void everyScopeTakesAShortNameAndSuggestsOneForANearMiss(String line) {
        assertThat(madrigal.output(line.formatted(LEAF))).isNotEmpty();
        assertThat(madrigal.exec(line.formatted("A09-P1-IBLAEF-04-04")).failureLine())
                .endsWith("similar names are " + LEAF);
    }

    @Test
    void everyScopeAndThePageTakeANameFromTheConfiguredMap() throws IOException {
        String guid = madrigal.output("mad:get " + LEAF + " NodeInfo").replaceFirst("(?s).*\nGuid:\\.+(\\w+).*", "$1");
        Path map = Files.writeString(madrigal.folder().resolve("names"), "\ufeff" + guid + " \"rack9 top\"\r\n");
        madrigal.output("config:property-set -p org.madrigal.names nodeNameMap '" + map + "'");
        try {
            await().atMost(Child.PATIENCE)
                    .until(() -> madrigal.output("ibswitches").contains("rack9 top"));

            assertThat(madrigal.output("mad:get rack9 NodeInfo", "smpquery nodeinfo RACK9_top"))
                    .contains(guid);
            assertThat(madrigal.output("fabric:top rack9")).contains(guid);
            assertThat(madrigal.output("sim:counter rack9 35")).contains("SymbolErrorCounter");
            assertThat(Http.get(madrigal.url("/api/v1/nodes/rack9")).body()).startsWith("{\"guid\":\"" + guid);
            assertThat(Http.get(madrigal.url("/api/v1/nodes?name=rakc9")).body())
                    .contains("similar names are rack9");
            assertThat(madrigal.output("mad:get " + LEAF + " NodeInfo"))
                    .as("its own name stays")
                    .contains(guid);

            Files.delete(map);
            assertThat(madrigal.exec("mad:get rack9 NodeInfo").err()).contains("this node name map cannot be read");
            assertThat(madrigal.output("fabric:top " + LEAF)).contains(guid);
            assertThat(madrigal.run("status").out()).contains("nodeNameMap");
        } finally {
            Files.writeString(map, "");
        }
    }

    /** Karaf's bundle:list fails if a bundle is uninstalled while it runs, which says nothing of what is there. */
    private static void awaitBundles(Predicate<String> wanted) {
        await().atMost(Child.PATIENCE)
                .until(
                        () -> madrigal.exec("bundle:list -s -t 0 --no-format"),
                        list -> list.status() == 0
                                && wanted.test(list.out()
                                        .lines()
                                        .filter(line -> line.contains("org.example.guid") && line.contains("Active"))
                                        .collect(Collectors.joining())));
    }

    private static Path jar(String version, String scope) throws IOException {
        String component = """
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.4.0" name="guid">
                  <service scope="%s"><provide interface="org.madrigal.console.ConsoleCommand"/></service>
                  <implementation class="%s"/>
                </scr:component>
                """.formatted(scope, GuidCommand.class.getName());
        Map<String, String> headers = Map.of(
                Constants.BUNDLE_SYMBOLICNAME,
                "org.example.guid",
                Constants.BUNDLE_VERSION,
                version,
                Constants.IMPORT_PACKAGE,
                "org.madrigal.console",
                "Service-Component",
                "component.xml");
        return TestBundle.of(GuidCommand.class, headers, Map.of("component.xml", component.getBytes(UTF_8)));
    }
}
