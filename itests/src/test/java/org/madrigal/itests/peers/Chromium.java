package org.madrigal.itests.peers;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Debian's Chromium, headless and with a new profile. It can reach nothing but 127.0.0.1. */
public final class Chromium implements AutoCloseable {
    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");
    private static final List<String> FLAGS = List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-dev-shm-usage",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--window-size=1440,1100");

    private final Child chromedriver;
    private final RemoteWebDriver driver;

    public Chromium() throws IOException {
        DebianPackages packages = DebianPackages.fetch("chromium", "chromium-driver", "fonts-dejavu-core");
        Path folder = Folders.scratch("chromium");
        ProcessBuilder call = packages.command(folder, "chromedriver", "--port=0");
        call.environment().put("HOME", folder.toString());
        call.environment().put("FONTCONFIG_FILE", fontSettings(packages, folder).toString());
        chromedriver = new Child(call);
        chromedriver.awaitThat(
                "listening", () -> STARTED.matcher(chromedriver.out()).find());
        String port = STARTED.matcher(chromedriver.out())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);

        List<String> flags = new ArrayList<>(FLAGS);
        flags.add("--user-data-dir=" + folder.resolve("profile"));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        var options =
                Map.of("binary", packages.file("usr/lib/chromium/chromium").toString(), "args", flags);
        driver = new RemoteWebDriver(
                URI.create("http://127.0.0.1:" + port).toURL(),
                new ImmutableCapabilities(
                        "goog:chromeOptions", options, "goog:loggingPrefs", Map.of("browser", "WARNING")),
                false);
    }

    public RemoteWebDriver driver() {
        return driver;
    }

    @Override
    public void close() {
        try (chromedriver) {
            driver.quit();
        }
    }

    /** The same fonts on every machine, even one that has none. */
    private static Path fontSettings(DebianPackages packages, Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("fonts.conf"), """
                <fontconfig>
                  <dir>%s</dir>
                  <cachedir>%s</cachedir>
                  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
                </fontconfig>
                """.formatted(packages.file("usr/share/fonts"), folder.resolve("fonts")));
    }
}
