package com.vitrinaengine.app.options;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.store.FileErrors;
import com.vitrinaengine.store.Sqlite;
import java.io.ByteArrayInputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes. */
public final class CommonOptions {
    public static final String DEFAULT_LISTEN = "127.0.0.1:8080";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the instance keeps everything (default: ./data).")
    public Path data = Path.of("data");

    @Option(
            names = "--database",
            paramLabel = "JDBC_URL",
            description = "A PostgreSQL database to use instead of SQLite in the data directory.")
    @Nullable
    public String database;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description = "Where sites reach this instance; it is named in every request.")
    private @Nullable String publicUrl;

    @Option(
            names = "--signature-agent-form",
            paramLabel = "FORM",
            description = "string (default; Cloudflare needs it) or dictionary (the newer IETF draft).")
    private Identity.AgentForm agentForm = Identity.AgentForm.STRING;

    @Option(names = "--ca-file", paramLabel = "PEM", description = "Certificates to trust beside the system's roots.")
    private @Nullable Path caFile;

    @Option(
            names = "--dns-server",
            paramLabel = "HOST:PORT",
            description = "A resolver to ask instead of the system's.")
    private @Nullable String dnsServer;

    @Option(
            names = "--rdap-bootstrap",
            paramLabel = "URL",
            description = "A list of the registries' RDAP servers to use instead of IANA's.")
    private @Nullable String rdapBootstrap;

    /**
     * Whether the instance exists already, so that opening it creates nothing. With --database it is assumed to exist.
     */
    public boolean hasInstance() {
        return database != null || Sqlite.existsIn(data);
    }

    public Optional<WebUrl> publicUrl() {
        return Optional.ofNullable(Converters.optional("--public-url", publicUrl, Identity::parsePublicUrl));
    }

    /** @param listen the address that serves as the public URL when none was chosen */
    public Identity identity(Optional<WebUrl> chosen, String listen) {
        return new Identity(chosen.orElseGet(() -> WebUrl.parse("http://" + listen)), chosen.isPresent(), agentForm);
    }

    @Nullable
    public InetSocketAddress dnsServer() {
        return Converters.optional("--dns-server", dnsServer, text -> Converters.socketAddress(text, 53));
    }

    public Egress.Settings egressSettings() {
        Egress.Settings settings = new Egress.Settings(caFile == null ? List.of() : roots(caFile), dnsServer(), true);
        return rdapBootstrap == null
                ? settings
                : settings.withRdapBootstrap(Converters.option("--rdap-bootstrap", rdapBootstrap, WebUrl::parse));
    }

    private static List<X509Certificate> roots(Path file) {
        List<X509Certificate> roots;
        try {
            roots =
                    CertificateFactory.getInstance("X.509")
                            .generateCertificates(new ByteArrayInputStream(FileErrors.read(file, 16)))
                            .stream()
                            .map(X509Certificate.class::cast)
                            .toList();
        } catch (CertificateException e) {
            roots = List.of();
        }
        if (roots.isEmpty()) {
            throw InvalidInput.about(
                    "--ca-file", "{0} must hold one or more certificates in PEM, and nothing else.", file);
        }
        return roots;
    }
}
