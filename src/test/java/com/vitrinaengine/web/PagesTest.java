package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.OnEachDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The guards of the pages, over plain HTTP. */
@OnEachDatabase
class PagesTest {
    private static final Map<String, String> LOG_IN = Map.of("email", "Admin@site.test", "password", "correct horse");

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void onlyThePrintedLinkSetsUpAndOnlyOnce() {
        fixture.start();
        String token = fixture.setupToken();

        assertThat(setUp("guess").status()).isEqualTo(403);
        assertThat(setUp(token).header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
        assertThat(setUp(token).status()).isEqualTo(403);
    }

    @Test
    void pagesNeedASessionAndChangesNeedItsToken() {
        String cookie = logIn();
        for (String path : List.of("/", "/channels", "/opt-outs", "/monitors/x", "/monitors/x/settings")) {
            assertThat(fixture.client.send("GET", path, null).header("Location"))
                    .startsWith("/login");
        }
        assertThat(fixture.client
                        .form("/monitors", Map.of("url", "a.test"), "Cookie", cookie)
                        .status())
                .isEqualTo(403);

        String csrf = fixture.client
                .send("GET", "/", null, "Cookie", cookie)
                .body()
                .replaceAll("(?s).*name=\"csrf\" value=\"(\\w+)\".*", "$1");
        assertThat(fixture.client
                        .form("/logout", Map.of("csrf", csrf), "Cookie", cookie)
                        .status())
                .isEqualTo(303);
        assertThat(fixture.client.send("GET", "/", null, "Cookie", cookie).status())
                .isEqualTo(303);
    }

    @Test
    void aSessionOutlivesARestartButNotItsLifetime() {
        String cookie = logIn();
        fixture.restart(Duration.ofDays(13));
        assertThat(fixture.client.send("GET", "/", null, "Cookie", cookie).status())
                .isEqualTo(200);
        fixture.time.pass(Duration.ofDays(2));
        assertThat(fixture.client.send("GET", "/", null, "Cookie", cookie).status())
                .isEqualTo(303);
    }

    @Test
    void aCookieIsSecureOnAProxysWordOnlyIfTheOperatorNamedThatProxy() {
        logIn();
        assertThat(fixture.client
                        .form("/login", LOG_IN, "X-Forwarded-Proto", "https")
                        .header("Set-Cookie"))
                .doesNotContain("Secure");

        fixture.stop();
        fixture.start("--trusted-proxy", "127.0.0.1");
        assertThat(fixture.client
                        .form("/login", LOG_IN, "X-Forwarded-Proto", "https")
                        .header("Set-Cookie"))
                .endsWith("; Secure");
    }

    @Test
    void guessingPasswordsIsThrottled() {
        logIn();
        IntStream.range(0, 10)
                .forEach(i -> assertThat(fixture.client
                                .form("/login", Map.of("email", "admin@site.test", "password", "wrong"))
                                .status())
                        .isEqualTo(422));

        assertThat(fixture.client.form("/login", LOG_IN).status()).isEqualTo(429);
        fixture.time.pass(Duration.ofMinutes(10));
        assertThat(fixture.client.form("/login", LOG_IN).status()).isEqualTo(303);
    }

    @Test
    void botSpeaksTheVisitorsLanguageAndOnlyOfWhatIsSet() {
        fixture.start("--contact", "ops@site.test");

        assertThat(fixture.client.send("GET", "/bot", null).body())
                .contains(
                        "lang=\"en\"",
                        "VitrinaEngine/1.0 (+" + ServerFixture.PUBLIC_URL + "/bot)",
                        "ops@site.test",
                        "72 hours")
                .doesNotContain("dig ");
        assertThat(fixture.client
                        .send("GET", "/bot", null, "Accept-Language", "de, fr-CA;q=0.8, en;q=0.5")
                        .body())
                .contains("72 heures");
        assertThat(fixture.client
                        .send("GET", "/bot?lang=en", null, "Accept-Language", "fr")
                        .header("Content-Language"))
                .isEqualTo("en");
    }

    private Client.Answer setUp(String token) {
        return fixture.client.form(
                "/setup",
                ImmutableMap.<String, String>builder()
                        .putAll(LOG_IN)
                        .put("token", token)
                        .buildOrThrow());
    }

    private String logIn() {
        fixture.start();
        return setUp(fixture.setupToken()).header("Set-Cookie").replaceAll(";.*", "");
    }
}
