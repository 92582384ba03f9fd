package com.vitrinaengine.heartbeats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)",
                "Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)",
                "TelegramBot (like TwitterBot)",
                "WhatsApp/2",
                "Microsoft Office Existence Discovery",
                "NotionEmbedder",
                "Mozilla/5.0 Google-PageRenderer Google",
                "Mozilla/5.0 (Macintosh; Intel Mac OS X 10.10; rv:38.0) Gecko/20100101 Firefox/38.0",
                "Mozilla/5.0 (Macintosh; Intel Mac OS X 11.6; rv:92.0) Gecko/20100101 Firefox/92.0",
                "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5",
                "facebookexternalhit/1.1",
                "Mattermost-Bot/1.1",
                "Synapse (bot; +https://github.com/matrix-org/synapse)",
                "Mozilla/5.0 (compatible; ZulipURLPreview/9.0; +https://chat.example.org)"
            })
    void aPreviewerIsKnownByItsUserAgent(String agent) {
        assertThat(Previews.isPreview("GET", Map.of("User-Agent", agent)::get)).isTrue();
        assertThat(Previews.isPreview("HEAD", Map.of("User-Agent", agent)::get)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "Sec-Purpose, prefetch",
        "Sec-Purpose, prefetch;prerender",
        "Purpose, prefetch",
        "X-Moz, prefetch",
        "X-Purpose, Preview"
    })
    void aPrefetchIsKnownByItsPurpose(String header, String value) {
        assertThat(Previews.isPreview("GET", Map.of(header, value)::get)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "curl/7.88.1",
                "Wget/1.21.3",
                "python-requests/2.31.0",
                "Python-urllib/3.11",
                "Go-http-client/1.1",
                "BackupBot/1.0",
                "VitrinaEngine/1.0 (+https://monitor.example.com/bot)",
                "Mozilla/5.0 (Windows NT 10.0; Microsoft Windows 10.0.19045; en-US) PowerShell/7.5.0-preview.3",
                "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"
            })
    void aJobOrAPersonIsNoPreviewer(String agent) {
        assertThat(Previews.isPreview("GET", Map.of("User-Agent", agent)::get)).isFalse();
    }

    @Test
    void aPostIsNeverAPreview() {
        assertThat(Previews.isPreview("POST", Map.of("User-Agent", "Mattermost-Bot/1.1")::get))
                .isFalse();
    }
}
