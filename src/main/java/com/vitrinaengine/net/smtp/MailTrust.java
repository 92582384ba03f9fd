package com.vitrinaengine.net.smtp;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.net.tls.JdkTrust;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/** Judges one mail server's certificate, and remembers a refused certificate so that it can be shown to a person. */
public final class MailTrust extends X509ExtendedTrustManager {
    private static final Pattern SHOWN = Pattern.compile("Its SHA-256 fingerprint is ([0-9A-F:]{95})\\.$");
    private static final BaseEncoding HEX = BaseEncoding.base16().withSeparator(":", 2);

    private final X509ExtendedTrustManager roots;
    private final @Nullable String pinned;
    private volatile @Nullable Phrase refusal;

    /** @param pinned the fingerprint of the one certificate to trust instead of the roots, whatever its names and dates */
    MailTrust(X509ExtendedTrustManager roots, @Nullable String pinned) {
        this.roots = roots;
        this.pinned = pinned;
    }

    /** Reads a fingerprint in any letter case, with or without colons, and returns it as OpenSSL writes it. */
    public static String parseFingerprint(String typed) {
        String digits = Ascii.toUpperCase(typed).replaceFirst("^.*=", "").replaceAll("[:\\s]", "");
        if (!digits.matches("[0-9A-F]{64}")) {
            throw new InvalidInput("Give the certificate's SHA-256 fingerprint: 64 hexadecimal digits.");
        }
        return HEX.encode(BaseEncoding.base16().decode(digits));
    }

    /** The fingerprint in a delivery's error, if that describes a refused certificate. */
    public static Optional<String> fingerprintIn(String error) {
        return SHOWN.matcher(error).results().map(match -> match.group(1)).findAny();
    }

    SSLSocketFactory sockets() {
        return JdkTrust.context(this).getSocketFactory();
    }

    /** Describes the certificate, if one was refused. */
    Optional<Phrase> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        X509Certificate leaf = chain[0];
        String fingerprint =
                HEX.encode(Hashing.sha256().hashBytes(leaf.getEncoded()).asBytes());
        try {
            if (pinned == null) {
                roots.checkServerTrusted(chain, authType, socket);
            } else if (!pinned.equals(fingerprint)) {
                throw new CertificateException("Not the pinned certificate");
            }
        } catch (CertificateException e) {
            Phrase why = pinned == null
                    ? Phrase.of(
                            "Its certificate is self-signed, from an unknown authority, expired or for another name.")
                    : Phrase.of("Its certificate is not the one that this channel trusts.");
            refusal = why.then(Phrase.of(
                    "It was issued to {0} by {1}, until {2}. Its SHA-256 fingerprint is {3}.",
                    name(leaf.getSubjectX500Principal()),
                    name(leaf.getIssuerX500Principal()),
                    LocalDate.ofInstant(leaf.getNotAfter().toInstant(), ZoneOffset.UTC),
                    fingerprint));
            throw e;
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw onlyForSockets();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw onlyForSockets();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw onlyForSockets();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw onlyForSockets();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw onlyForSockets();
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    private static String name(X500Principal principal) {
        return Text.quote(principal.getName().replaceFirst("^CN=", ""));
    }

    private static CertificateException onlyForSockets() {
        return new CertificateException("Only a server on a socket is judged");
    }
}
