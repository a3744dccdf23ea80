package org.madrigal.itests.settings;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Madrigal;

/** The instance that the tests of settings share. Its /metrics is larger than a socket's buffers. */
final class ServingInstance {
    static final String HTTP = "org.madrigal.http.cfg";
    static final Madrigal MADRIGAL = Madrigal.inNewHome().startWithHttp("sim:fat-tree?k=16");

    private static final Pattern SERVING = Pattern.compile("Serving (http\\S+)");
    private static int changes;

    private ServingInstance() {}

    static Path etc(String name) {
        return MADRIGAL.home().resolve("etc").resolve(name);
    }

    static URI serveWith(String settings) throws IOException {
        return serveWith(settings, StandardCharsets.UTF_8);
    }

    /** Gives the server these settings, and returns its new address. */
    static URI serveWith(String settings, Charset charset) throws IOException {
        int before = served().size();
        Files.writeString(etc(HTTP), settings + "\nhostNames = change" + changes++ + "\n", charset);
        return await().atMost(Child.PATIENCE)
                .until(ServingInstance::served, urls -> urls.size() > before)
                .get(before);
    }

    /** Every address that the server has had. */
    static List<URI> served() throws IOException {
        return SERVING.matcher(MADRIGAL.log())
                .results()
                .map(match -> URI.create(match.group(1)))
                .toList();
    }

    static void awaitLog(String text) {
        await(text).atMost(Child.PATIENCE).until(() -> MADRIGAL.log().contains(text));
    }
}
