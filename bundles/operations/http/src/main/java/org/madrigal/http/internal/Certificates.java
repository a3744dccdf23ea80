package org.madrigal.http.internal;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps Jetty's TLS in step with the PEM files, which a site renews while the server runs. For one thread at a time. */
final class Certificates {
    private static final Logger LOG = LoggerFactory.getLogger(Certificates.class);

    private final PemFile certificateFile;
    private final PemFile keyFile;
    private final SslContextFactory.Server tls = new SslContextFactory.Server();
    private TlsIdentity served;

    /** Relative paths start in {@code folder}. An empty {@code key} means that the certificate's file holds it. */
    Certificates(Path folder, String certificate, String key) throws CannotServeException {
        if (certificate.isEmpty()) {
            throw new CannotServeException("tlsKey is set, but tlsCertificate is not");
        }
        certificateFile = file("tlsCertificate", folder, certificate);
        keyFile = key.isEmpty() ? certificateFile : file("tlsKey", folder, key);
        served = new TlsIdentity(certificateFile, keyFile);
        tls.setSslContext(served.context());
    }

    SslContextFactory.Server tls() {
        return tls;
    }

    /** Reads the files again, and returns what is wrong with them. Until they are good, the old certificate serves on. */
    Optional<String> renew(Instant now) {
        try {
            var read = new TlsIdentity(certificateFile, keyFile);
            if (!read.chain().equals(served.chain())) {
                reload(read);
            }
            return served.invalidity(now);
        } catch (CannotServeException e) {
            return Optional.of(e.getMessage() + "; the certificate read earlier serves on");
        }
    }

    private void reload(TlsIdentity identity) throws CannotServeException {
        try {
            tls.reload(factory -> factory.setSslContext(identity.context()));
        } catch (Exception e) {
            throw certificateFile.refusal("could not be put to use: " + e);
        }
        served = identity;
        LOG.info("Took up the new certificate in {}", certificateFile.path());
    }

    private static PemFile file(String setting, Path folder, String name) throws CannotServeException {
        try {
            return new PemFile(setting, folder.resolve(name));
        } catch (InvalidPathException e) {
            throw new CannotServeException(setting + " is no path: " + e.getReason());
        }
    }
}
