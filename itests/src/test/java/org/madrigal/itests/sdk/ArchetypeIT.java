package org.madrigal.itests.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Madrigal;

/** A new author's first hour, as docs/sdk.md and the generated README tell it. */
class ArchetypeIT {
    private static final String ASK = "hello:greet 1";
    private static final String VERSION_OPTION = "-DarchetypeVersion=" + System.getProperty("madrigal.version");

    /** Under org.madrigal, so that installing it writes nothing to the user's repository. */
    private static final String GROUP = "org.madrigal.generated";

    @Test
    void aGeneratedAgentPassesItsTestsAnswersAndIsSwappedAtEachBuild() throws IOException {
        try (Madrigal madrigal = Madrigal.inNewHome().start();
                Maven maven = new Maven(madrigal.folder().resolve("repository"))) {
            madrigal.output("config:property-set -p org.ops4j.pax.url.mvn org.ops4j.pax.url.mvn.localRepository '"
                    + maven.repository() + "'");
            Path project = generate(maven, madrigal.folder());

            assertThat(maven.run(project, "install"))
                    .contains("Tests run: 4, Failures: 0, Errors: 0, Skipped: 0")
                    .doesNotContain("WARNING");

            madrigal.output("bundle:install -s mvn:" + GROUP + "/my-agent/1.0-SNAPSHOT", "bundle:watch my-agent");
            assertThat(madrigal.output("mad:agents", ASK)).contains("my-agent", "Hello from host-00001");
            assertThat(madrigal.output("mad:get 1 Greeting --json")).contains("\"Count\" : 2");

            Path source = project.resolve("src/main/java/com/example/HelloAgent.java");
            Files.writeString(source, Files.readString(source).replace("Hello from", "Howdy from"));
            maven.run(project, "install", "-Dmaven.test.skip");

            await().atMost(Child.PATIENCE).until(() -> madrigal.exec(ASK).out().contains("Howdy from host-00001"));
            assertThat(madrigal.output("mad:ports --json")).contains("\"opens\" : 1,");
        }
    }

    @Test
    void theManualNamesThisVersionOfTheArchetype() {
        assertThat(Folders.CHECKOUT.resolve("docs/sdk.md")).content().contains(VERSION_OPTION + " ");
    }

    private static Path generate(Maven maven, Path folder) {
        maven.run(
                folder,
                "org.apache.maven.plugins:maven-archetype-plugin:3.4.1:generate",
                "-DarchetypeCatalog=local",
                "-DarchetypeGroupId=org.madrigal",
                "-DarchetypeArtifactId=madrigal-agent-archetype",
                VERSION_OPTION,
                "-DgroupId=" + GROUP,
                "-DartifactId=my-agent",
                "-Dpackage=com.example");
        Path project = folder.resolve("my-agent");
        assertThat(project.resolve(".gitignore")).exists();
        assertThat(project.resolve("README.md"))
                .content()
                .contains("## Deploy it", ASK, "bundle:watch my-agent", "$HOME")
                .doesNotContain("${", "@@");
        return project;
    }
}
