package org.madrigal.itests.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.madrigal.itests.settings.ServingInstance.HTTP;
import static org.madrigal.itests.settings.ServingInstance.MADRIGAL;
import static org.madrigal.itests.settings.ServingInstance.awaitLog;
import static org.madrigal.itests.settings.ServingInstance.etc;
import static org.madrigal.itests.settings.ServingInstance.serveWith;
import static org.madrigal.itests.settings.ServingInstance.served;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.madrigal.itests.peers.DebianPackages;
import org.madrigal.itests.support.Child;
import org.madrigal.itests.support.Folders;
import org.madrigal.itests.support.Http;

/** OpenSSL makes the files, and is the client. */
class TlsIT {
    private static final Path FOLDER = Folders.scratch("tls");
    private static final String NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";

    private static DebianPackages openssl;

    @BeforeAll
    static void makeARootAndAnIssuer() throws IOException {
        openssl = DebianPackages.fetch("openssl");
        Files.writeString(FOLDER.resolve("openssl.cnf"), "");
        String authority = "req -x509 " + NEW_KEY + " -addext basicConstraints=critical,CA:true";
        openssl(authority + " -subj /CN=root -keyout root.key -out root.crt");
        openssl(authority + " -subj /CN=issuer -keyout issuer.key -out issuer.crt -CA root.crt -CAkey root.key");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rsa     | BEGIN PRIVATE KEY     | genpkey -algorithm RSA
            pkcs1   | BEGIN RSA PRIVATE KEY | genrsa -traditional
            ec      | BEGIN PRIVATE KEY     | genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256
            sec1    | BEGIN EC PARAMETERS   | ecparam -genkey -name secp384r1
            ed25519 | BEGIN PRIVATE KEY     | genpkey -algorithm ED25519
            """)
    void thePageAndTheMetricsAreServedWithEachFormOfKey(String name, String form, String maker) throws IOException {
        openssl(maker + " -out " + name + ".key");
        assertThat(FOLDER.resolve(name + ".key")).content().contains(form);

        URI url = serveWith(settings(certify(name), FOLDER.resolve(name + ".key")));

        assertThat(url).hasScheme("https");
        assertThat(head(url, "/")).contains("200 OK", "text/html");
        assertThat(head(url, "/metrics")).contains("200 OK", "text/plain");
    }

    @Test
    void withABadKeyNothingIsServedUntilItsFileIsMended() throws IOException {
        openssl("genrsa -out open.key");
        openssl("rsa -in open.key -aes256 -passout pass:sesame -out locked.key");
        Path key = FOLDER.resolve("locked.key");
        URI plain = serveWith("");

        MADRIGAL.configure(HTTP, settings(certify("open"), key));

        awaitLog(etc(HTTP) + ": tlsKey: " + key + " holds a key with a passphrase");
        assertThat(MADRIGAL.run("status").out()).contains(key + " holds a key with a passphrase");
        assertThat(MADRIGAL.log()).doesNotContain("Circular reference");
        assertThat(served()).last().isEqualTo(plain);
        assertThatThrownBy(() -> Http.get(plain)).hasCauseInstanceOf(ConnectException.class);

        Files.copy(FOLDER.resolve("open.key"), key, StandardCopyOption.REPLACE_EXISTING);
        URI url = await().atMost(Child.PATIENCE)
                .until(() -> served().get(served().size() - 1), last -> !last.equals(plain));
        assertThat(head(url, "/")).contains("200 OK");
    }

    private static String settings(Path chain, Path key) {
        return "tlsCertificate = " + chain + "\ntlsKey = " + key + " # mode 0600\n";
    }

    private static Path certify(String name) throws IOException {
        openssl("req -x509 -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -CA issuer.crt -CAkey issuer.key"
                + " -key " + name + ".key -out " + name + ".crt");
        Path chain = FOLDER.resolve(name + ".crt");
        return Files.writeString(chain, Files.readString(chain) + Files.readString(FOLDER.resolve("issuer.crt")));
    }

    private static String head(URI url, String route) {
        try (Child client = new Child(command("s_client -quiet -ignore_unexpected_eof -verify_return_error"
                + " -verify_ip 127.0.0.1 -CAfile root.crt -connect " + url.getAuthority()))) {
            client.type("HEAD " + route + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
            return client.finish().successfulOutput();
        }
    }

    private static void openssl(String arguments) {
        Child.run(command(arguments)).successfulOutput();
    }

    private static ProcessBuilder command(String arguments) {
        ProcessBuilder builder = openssl.command(FOLDER, "openssl", arguments.split(" "));
        builder.environment().put("OPENSSL_CONF", FOLDER.resolve("openssl.cnf").toString());
        return builder;
    }
}
