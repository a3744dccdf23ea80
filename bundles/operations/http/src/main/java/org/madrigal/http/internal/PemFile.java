package org.madrigal.http.internal;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMException;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;

/**
 * A file of certificates, a private key or both. No message quotes its content, or passes on a parser's words.
 *
 * @param setting the key that names the file
 */
record PemFile(String setting, Path path) {
    private static final int MAX_BYTES = 1 << 20;

    /** In the order of the file; at least one. */
    List<X509Certificate> certificates() throws CannotServeException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (Object block : blocks()) {
            if (block instanceof X509CertificateHolder certificate) {
                try {
                    certificates.add(new JcaX509CertificateConverter().getCertificate(certificate));
                } catch (CertificateException e) {
                    throw refusal("holds a certificate that Java cannot read");
                }
            }
        }
        if (certificates.isEmpty()) {
            throw refusal("holds no certificate in PEM, which starts with -----BEGIN CERTIFICATE-----");
        }
        return certificates;
    }

    PrivateKey privateKey() throws CannotServeException {
        List<PrivateKeyInfo> keys = new ArrayList<>();
        for (Object block : blocks()) {
            if (block instanceof PrivateKeyInfo pkcs8) {
                keys.add(pkcs8);
            } else if (block instanceof PEMKeyPair traditional) {
                keys.add(traditional.getPrivateKeyInfo());
            } else if (block instanceof PEMEncryptedKeyPair || block instanceof PKCS8EncryptedPrivateKeyInfo) {
                throw refusal("holds a key with a passphrase; openssl pkey -in OLD -out NEW writes one without");
            }
        }
        if (keys.size() != 1) {
            throw refusal(
                    keys.isEmpty()
                            ? "holds no private key in PEM; tlsKey must name the file that does"
                            : "holds " + keys.size() + " private keys, and not one");
        }
        try {
            return new JcaPEMKeyConverter().getPrivateKey(keys.get(0));
        } catch (PEMException e) {
            throw refusal("holds a kind of key that Java cannot read; use RSA, or EC on a named curve");
        }
    }

    CannotServeException refusal(String reason) {
        return new CannotServeException(describe(reason));
    }

    String describe(String fact) {
        return setting + ": " + path + " " + fact;
    }

    private List<Object> blocks() throws CannotServeException {
        List<Object> blocks = new ArrayList<>();
        try (var parser = new PEMParser(new StringReader(text()))) {
            for (Object block = parser.readObject(); block != null; block = parser.readObject()) {
                blocks.add(block);
            }
        } catch (IOException | RuntimeException e) {
            throw refusal("cannot be read as PEM: block " + (blocks.size() + 1)
                    + " is cut short, damaged or of an unknown type");
        }
        return blocks;
    }

    private String text() throws CannotServeException {
        try {
            if (!Files.readAttributes(path, BasicFileAttributes.class).isRegularFile()
                    || Files.size(path) > MAX_BYTES) {
                throw refusal("is not a file of up to 1 MiB");
            }
            // This reader follows a byte order mark. Pasted text is often indented, and joined files have a mark each.
            try (var text = XmlStreamReader.builder()
                    .setInputStream(Files.newInputStream(path))
                    .get()) {
                return IOUtils.toString(text)
                        .replace("\uFEFF", "")
                        .lines()
                        .map(String::strip)
                        .collect(Collectors.joining("\n"));
            }
        } catch (NoSuchFileException e) {
            throw refusal("does not exist");
        } catch (AccessDeniedException e) {
            throw refusal("may not be read by the user " + System.getProperty("user.name"));
        } catch (IOException e) {
            throw refusal("cannot be read: " + e.getMessage());
        }
    }
}
