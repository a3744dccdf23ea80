package org.madrigal.http.internal;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A private key and the chain of its certificate, checked against each other. */
final class TlsIdentity {
    /** The key store exists in memory alone. */
    private static final char[] NO_PASSWORD = {};

    /** What is signed to match a key with its certificate. The JDK's EdDSA verifies no signature of nothing. */
    private static final byte CHALLENGE = 1;

    private final PemFile source;
    private final List<X509Certificate> chain;
    private final SSLContext context;

    /** The certificates may be in any order. Those outside the key's chain are left out. */
    TlsIdentity(PemFile certificateFile, PemFile keyFile) throws CannotServeException {
        source = certificateFile;
        List<X509Certificate> certificates = certificateFile.certificates();
        PrivateKey key = keyFile.privateKey();
        try {
            X509Certificate own = certificateOf(key, certificates)
                    .orElseThrow(() -> keyFile.refusal("is not the key of a certificate in " + certificateFile.path()));
            chain = chainOf(own, certificates);
            context = contextOf(key, chain);
        } catch (GeneralSecurityException | IOException e) {
            throw keyFile.refusal("holds a key that Java cannot sign with; use RSA, or EC on P-256, P-384 or P-521");
        }
    }

    SSLContext context() {
        return context;
    }

    /** The server's own certificate first. */
    List<X509Certificate> chain() {
        return chain;
    }

    /** Why clients will refuse the server's certificate at this time, if they will. */
    Optional<String> invalidity(Instant now) {
        Instant start = chain.get(0).getNotBefore().toInstant();
        Instant end = chain.get(0).getNotAfter().toInstant();
        if (now.isAfter(end)) {
            return Optional.of(source.describe("expired at " + end));
        }
        return now.isBefore(start) ? Optional.of(source.describe("is not valid before " + start)) : Optional.empty();
    }

    private static Optional<X509Certificate> certificateOf(PrivateKey key, List<X509Certificate> certificates)
            throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
                    case "EC", "ECDSA" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(CHALLENGE);
        byte[] proof = signature.sign();
        return certificates.stream()
                .filter(certificate -> verifies(certificate, signature, proof))
                .findFirst();
    }

    private static boolean verifies(X509Certificate certificate, Signature signature, byte[] proof) {
        try {
            signature.initVerify(certificate.getPublicKey());
            signature.update(CHALLENGE);
            return signature.verify(proof);
        } catch (GeneralSecurityException ofAnotherKindOrSize) {
            return false;
        }
    }

    private static List<X509Certificate> chainOf(X509Certificate own, List<X509Certificate> certificates) {
        List<X509Certificate> chain = new ArrayList<>();
        Optional<X509Certificate> next = Optional.of(own);
        while (next.isPresent()) {
            X509Certificate last = next.get();
            chain.add(last);
            next = certificates.stream()
                    .filter(issuer -> issuer.getSubjectX500Principal().equals(last.getIssuerX500Principal()))
                    .filter(issuer -> !chain.contains(issuer))
                    .findFirst();
        }
        return List.copyOf(chain);
    }

    private static SSLContext contextOf(PrivateKey key, List<X509Certificate> chain)
            throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("server", key, NO_PASSWORD, chain.toArray(X509Certificate[]::new));
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, NO_PASSWORD);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }
}
