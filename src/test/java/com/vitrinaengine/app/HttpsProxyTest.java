package com.vitrinaengine.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.net.tls.JdkTrust;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.probes.agent.ServerClient;
import com.vitrinaengine.testing.Caddy;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Daemon;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.Site;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** deploy/Caddyfile as it is shipped, but on free ports of loopback and with Caddy's own authority. */
class HttpsProxyTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void namingADomainMakesTheInstanceVerifiableAndServesPublishedPagesOnly() throws Exception {
        int port = Site.closedPort();
        String origin = "https://localhost:" + port;
        fixture.environment.put("VITRINA_PUBLIC_URL", origin);
        Client client = fixture.start("--trusted-proxy", "127.0.0.1").client;
        client.create(
                "/status-pages",
                "slug",
                "shop",
                "title",
                "Shop's status",
                "published",
                true,
                "domain",
                "status.site.test");
        client.create("/status-pages", "slug", "draft", "domain", "draft.site.test");
        Person admin = Person.administrator(fixture);
        assertThat(admin.get("/verifiable").body())
                .contains("cannot verify", "refused the connection", "compose.https.yaml");
        assertThat(admin.get("/").body()).contains("Key directory: ", "href=\"/verifiable\"");

        try (Daemon caddy = new Daemon()) {
            String options = Caddy.QUIET + "local_certs\ndefault_bind 127.0.0.1\nhttp_port " + Site.closedPort()
                    + "\nhttps_port " + port + "\n";
            Caddy.start(
                    caddy,
                    port,
                    Files.readString(Path.of("deploy/Caddyfile")).replace("\ton_demand_tls", options + "on_demand_tls"),
                    "VITRINA_DOMAIN=localhost",
                    "VITRINA_UPSTREAM=" + client.base().substring("http://".length()));
            ServerFixture.until(() -> caddy.output().contains("certificate obtained successfully"));
            Path root = caddy.directory.resolve("caddy/pki/authorities/local/root.crt");
            fixture.environment.put("VITRINA_CA_FILE", root.toString());
            fixture.time.step(
                    Duration.between(fixture.time.now(), Instant.now()).plusSeconds(2));

            ServerFixture.until(() -> fixture.run("doctor").out().contains("A stranger can verify this instance."));
            assertThat(fixture.run("check", "--json", "https://status.site.test:" + port, "--contains", "Shop's status")
                            .json()
                            .path("outcome")
                            .asString())
                    .isEqualTo("up");
            for (String other : List.of("draft.site.test", "stranger.site.test")) {
                assertThat(fixture.run("check", "--json", "https://" + other + ":" + port)
                                .json()
                                .path("reason")
                                .asString())
                        .isEqualTo("tls_failed");
            }

            List<X509Certificate> roots = List.of((X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(root))));
            String directory = HttpClient.newBuilder()
                    .sslContext(JdkTrust.context(roots))
                    .build()
                    .send(
                            HttpRequest.newBuilder(URI.create(origin + Identity.DIRECTORY_PATH))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString())
                    .body();
            assertThat(directory).isEqualTo(fixture.run("keys", "jwks").out().strip());
            new ServerClient(
                            List.of(WebUrl.parse(origin)),
                            client.post("/probes", "name", "paris").text("/token"),
                            roots)
                    .pull(RemoteProbe.Condition.WORKING);
            assertThat(client.get("/probes").each("/state")).containsExactly("working");
        }
    }
}
