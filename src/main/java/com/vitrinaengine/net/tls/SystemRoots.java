package com.vitrinaengine.net.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.store.FileErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The authorities that this machine trusts: Java's, and the operating system's where OpenSSL looks for them. Many
 * Java builds ship a list of their own, which misses a CA that was added to the system.
 */
public final class SystemRoots {
    private static final Logger LOG = LoggerFactory.getLogger(SystemRoots.class);
    private static final int MAX_MIB = 16;
    private static final Pattern PEM =
            Pattern.compile("-----BEGIN CERTIFICATE-----([A-Za-z0-9+/=\\s]+)-----END CERTIFICATE-----");

    /** Debian's, Red Hat's in two generations, SUSE's, and that of Alpine, macOS and the BSDs. */
    private static final List<String> BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/ssl/cert.pem");

    private static final Supplier<Set<X509Certificate>> LOADED = Suppliers.memoize(() -> load(System.getenv()));

    private SystemRoots() {}

    public static Set<X509Certificate> get() {
        return LOADED.get();
    }

    static Set<X509Certificate> load(Map<String, String> environment) {
        Set<X509Certificate> roots = new LinkedHashSet<>(ofJava());
        String file = environment.getOrDefault("SSL_CERT_FILE", "");
        Optional<String> bundle = file.isEmpty()
                ? BUNDLES.stream()
                        .filter(name -> Files.isReadable(Path.of(name)))
                        .findFirst()
                : Optional.of(file);
        bundle.ifPresent(name -> read(Path.of(name), roots));
        for (String directory :
                Splitter.on(':').omitEmptyStrings().split(environment.getOrDefault("SSL_CERT_DIR", ""))) {
            try {
                MoreFiles.listFiles(Path.of(directory)).stream()
                        .filter(Files::isRegularFile)
                        .forEach(each -> read(each, roots));
            } catch (IOException e) {
                LOG.warn("{}, which SSL_CERT_DIR names, cannot be listed.", directory);
            }
        }
        return roots;
    }

    /** Reads one certificate at a time, since a system's bundle may hold a certificate that Java cannot parse. */
    private static void read(Path file, Set<X509Certificate> roots) {
        Matcher pem;
        try {
            pem = PEM.matcher(new String(FileErrors.read(file, MAX_MIB), ISO_8859_1));
        } catch (InvalidInput e) {
            LOG.warn("Some trusted roots were not loaded. {}", e.getMessage());
            return;
        }
        while (pem.find()) {
            try {
                roots.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(pem.group().getBytes(ISO_8859_1))));
            } catch (CertificateException e) {
                LOG.warn("A certificate in {} cannot be read, and is not trusted.", file);
            }
        }
    }

    private static List<X509Certificate> ofJava() {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            return List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Java's trusted roots cannot be read", e);
        }
    }
}
