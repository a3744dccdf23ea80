package org.madrigal.itests.hotswap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.madrigal.api.agent.MadAgent;
import org.madrigal.api.redirect.RedirectHandler;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.TestBundle;
import org.osgi.framework.Constants;

/** The jars of {@link CountingAgent} and its redirect handler. All builds have the same version number. */
public enum CountingJar {
    GOOD(""),
    HALF_COPIED("not a whole jar"),
    UNRESOLVED("does not resolve"),
    ACTIVATOR("its activator threw"),
    COMPONENT("its component"),
    ROUTES("routes() threw"),
    TAKE_OVER("takeOver() threw");

    public static final List<CountingJar> BROKEN = List.copyOf(EnumSet.complementOf(EnumSet.of(GOOD)));

    private static final String COMPONENT_XML = """
            <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.4.0" name="%1$s" init="1">
              <property name="madrigal.name" value="%1$s"/>
              <property name="madrigal.ports" value="(port.driver=sim)"/>
              <service><provide interface="%2$s"/></service>
              <implementation class="%3$s"/>
            </scr:component>
            """;

    /** Part of the cause that its refusal must give. */
    final String cause;

    CountingJar(String cause) {
        this.cause = cause;
    }

    /** A jar with the agent {@code counter}. */
    public Path agent(int build) throws IOException {
        return agent(build, Map.of());
    }

    /** The same, with other headers in its manifest. */
    Path agent(int build, Map<String, String> overrides) throws IOException {
        return jar("counter", MadAgent.class, CountingAgent.class, build, overrides);
    }

    /** A jar with the redirect handler {@code mover}. */
    Path handler(int build) throws IOException {
        return jar("mover", RedirectHandler.class, CountingAgent.Handler.class, build, Map.of());
    }

    /** Cuts a jar off in the middle. */
    static Path halfOf(Path jar) throws IOException {
        byte[] whole = Files.readAllBytes(jar);
        return Files.write(Folders.scratch("bundle").resolve("half.jar"), Arrays.copyOf(whole, whole.length / 2));
    }

    private Path jar(String name, Class<?> service, Class<?> component, int build, Map<String, String> overrides)
            throws IOException {
        Map<String, String> headers = new HashMap<>(Map.of(
                Constants.BUNDLE_SYMBOLICNAME,
                "org.example." + name,
                Constants.DYNAMICIMPORT_PACKAGE,
                "org.madrigal.*,org.osgi.*",
                Constants.BUNDLE_VERSION,
                "1.0.0",
                Constants.BUNDLE_ACTIVATOR,
                CountingAgent.Activator.class.getName(),
                Constants.IMPORT_PACKAGE,
                "org.madrigal.api.agent" + (this == UNRESOLVED ? ",org.example.missing" + build : ""),
                "Service-Component",
                "component.xml",
                CountingAgent.BUILD,
                Integer.toString(build),
                CountingAgent.FAULT,
                name()));
        headers.putAll(overrides);
        byte[] xml = COMPONENT_XML
                .formatted(name, service.getName(), component.getName())
                .getBytes(UTF_8);
        Path jar = TestBundle.of(CountingAgent.class, headers, Map.of("component.xml", xml));
        return this == HALF_COPIED ? halfOf(jar) : jar;
    }
}
