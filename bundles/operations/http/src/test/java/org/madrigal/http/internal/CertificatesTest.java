package org.madrigal.http.internal;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms of keys that OpenSSL writes are tried on the distribution, in TlsIT. */
class CertificatesTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Instant NOW = Instant.now();
    private static final Duration DAY = Duration.ofDays(1);

    private static Party root;
    private static Party issuer;
    private static Party server;
    private static Party renewed;

    @TempDir
    Path folder;

    private ServerConnector connector;

    private record Party(KeyPair keys, X509Certificate certificate) {
        String key() throws IOException {
            return pem(new JcaPKCS8Generator(keys.getPrivate(), null));
        }

        String crt() throws IOException {
            return pem(certificate);
        }
    }

    @BeforeAll
    static void issue() throws Exception {
        root = party("root", null);
        issuer = party("issuer", root);
        server = party("server", issuer);
        renewed = party("renewed", issuer);
    }

    @AfterEach
    void stop() throws Exception {
        if (connector != null) {
            connector.getServer().stop();
        }
    }

    @Test
    void aClientThatTrustsOnlyTheRootIsSentTheChainInOrder() throws Exception {
        serve(certificates(issuer.crt() + renewed.crt() + server.crt(), server.key()));

        assertThat(handshake()).containsExactly(server.certificate(), issuer.certificate());
    }

    @Test
    void oneFileMayHoldEverythingWithNotesIndentsAndAWindowsEncoding() throws Exception {
        String text =
                "\uFEFF" + server.key() + "subject=CN = server\n" + server.crt().indent(2) + issuer.crt();
        Files.writeString(folder.resolve("all.pem"), text.replace("\n", " \r\n"), UTF_16LE);
        serve(new Certificates(folder, "all.pem", ""));

        assertThat(handshake()).containsExactly(server.certificate(), issuer.certificate());
    }

    @Test
    void aRenewalIsTakenUpOnceBothFilesAreNew() throws Exception {
        Certificates certificates = certificates(server.crt() + issuer.crt(), server.key());
        serve(certificates);

        Files.writeString(folder.resolve("a.crt"), renewed.crt() + issuer.crt());
        assertThat(certificates.renew(NOW).orElseThrow()).contains("is not the key of", "serves on");
        assertThat(handshake()).startsWith(server.certificate());

        Files.writeString(folder.resolve("a.key"), renewed.key());
        assertThat(certificates.renew(NOW)).isEmpty();
        assertThat(handshake()).startsWith(renewed.certificate());
    }

    @Test
    void aCertificateOutsideItsTimeIsAProblem() throws Exception {
        Certificates certificates = certificates(server.crt(), server.key());

        assertThat(certificates.renew(NOW.plus(DAY.multipliedBy(2))).orElseThrow())
                .contains("a.crt expired at");
        assertThat(certificates.renew(NOW.minus(DAY.multipliedBy(2))).orElseThrow())
                .contains("not valid before");
    }

    @Test
    void eachMistakeIsNamedWithItsSettingAndFile() throws Exception {
        String crt = "tlsCertificate: " + folder.resolve("a.crt");
        String key = "tlsKey: " + folder.resolve("a.key");

        refuses(server.key(), server.crt(), crt + " holds no certificate");
        refuses("", server.key(), crt + " holds no certificate");
        refuses(server.crt() + issuer.crt().substring(0, 99), server.key(), crt + " cannot be read as PEM: block 2");
        refuses(server.crt(), server.crt(), key + " holds no private key");
        refuses(server.crt(), server.key() + renewed.key(), key + " holds 2 private keys");
        refuses(server.crt(), renewed.key(), key + " is not the key of a certificate");
        refuses(server.crt(), server.key().replace("\nM", "\n?"), key + " cannot be read as PEM: block 1");
        assertThatThrownBy(() -> new Certificates(folder, "absent", "")).hasMessageEndingWith("absent does not exist");
        assertThatThrownBy(() -> new Certificates(folder, ".", "")).hasMessageContaining("is not a file");
        assertThatThrownBy(() -> new Certificates(folder, "", "a.key")).hasMessageContaining("tlsCertificate is not");
    }

    private void refuses(String certificate, String key, String message) {
        assertThatThrownBy(() -> certificates(certificate, key))
                .isInstanceOf(CannotServeException.class)
                .hasMessageStartingWith(message)
                .hasNoCause();
    }

    private Certificates certificates(String certificate, String key) throws IOException, CannotServeException {
        Files.writeString(folder.resolve("a.crt"), certificate);
        Files.writeString(folder.resolve("a.key"), key);
        return new Certificates(folder, "a.crt", folder.resolve("a.key").toString());
    }

    private void serve(Certificates certificates) throws Exception {
        connector = Connectors.open(new InetSocketAddress(LOOPBACK, 0), Optional.of(certificates.tls()));
        connector.getServer().start();
    }

    private List<Certificate> handshake() throws Exception {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        trusted.setCertificateEntry("root", root.certificate());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext client = SSLContext.getInstance("TLS");
        client.init(null, trust.getTrustManagers(), null);
        try (var socket = (SSLSocket) client.getSocketFactory().createSocket(LOOPBACK, connector.getLocalPort())) {
            socket.startHandshake();
            return List.of(socket.getSession().getPeerCertificates());
        }
    }

    private static Party party(String name, Party signer) throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
        var subject = new X500Principal("CN=" + name);
        var certificate = new JcaX509v3CertificateBuilder(
                        signer == null ? subject : signer.certificate().getSubjectX500Principal(),
                        BigInteger.valueOf(name.length()),
                        Date.from(NOW.minus(DAY)),
                        Date.from(NOW.plus(DAY)),
                        subject,
                        keys.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(name.matches("root|issuer")))
                .build(new JcaContentSignerBuilder("SHA256withECDSA")
                        .build((signer == null ? keys : signer.keys()).getPrivate()));
        return new Party(keys, new JcaX509CertificateConverter().getCertificate(certificate));
    }

    private static String pem(Object block) throws IOException {
        var text = new StringWriter();
        try (var writer = new JcaPEMWriter(text)) {
            writer.writeObject(block);
        }
        return text.toString();
    }
}
