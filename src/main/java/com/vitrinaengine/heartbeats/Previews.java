package com.vitrinaengine.heartbeats;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Recognises the requests that a program makes only because it has seen a link. No job sent them, so they are no signals. */
final class Previews {
    /**
     * Parts of the User-Agents of previewers and search engines, in lower case. "bot" or "preview" alone would also match jobs:
     * a script may call itself BackupBot, and a release of PowerShell may be a preview.
     */
    private static final List<String> AGENTS = List.of(
            "slackbot",
            "slack-imgproxy",
            "discordbot",
            "telegrambot",
            "whatsapp",
            "viber",
            "mattermost-bot",
            "rocket.chat/",
            "synapse (bot",
            "skypeuripreview",
            "microsoftpreview",
            "microsoft office",
            "microsoft-webdav",
            "bingpreview",
            "google web preview",
            "google-pagerenderer",
            "googleimageproxy",
            "facebookexternalhit",
            "meta-external",
            "twitterbot",
            "linkedinbot",
            "redditbot",
            "pinterestbot",
            "mastodon/",
            "bluesky",
            "keybasebot",
            "discourse forum onebox",
            "github-camo",
            "notion/",
            "notionembedder",
            "embedly",
            "iframely",
            "linkpreview",
            "link preview",
            "urlpreview",
            "url preview",
            "unfurl",
            "googlebot",
            "bingbot",
            "applebot",
            // Discord also fetches a link under the names of these two old releases of Firefox.
            "(macintosh; intel mac os x 10.10; rv:38.0) gecko/20100101 firefox/38.0",
            "(macintosh; intel mac os x 11.6; rv:92.0) gecko/20100101 firefox/92.0");

    /** Sec-Purpose is the standard header. The others are those of older releases of Chrome, Safari and Firefox. */
    private static final List<String> PURPOSE_HEADERS = List.of("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz");

    private Previews() {}

    /** A preview is a GET or a HEAD. Mattermost's webhooks, for one, POST with the User-Agent of its previews. */
    static boolean isPreview(String method, UnaryOperator<@Nullable String> header) {
        if (!method.equals("GET") && !method.equals("HEAD")) {
            return false;
        }
        String agent = lowerCase(header.apply("User-Agent"));
        return AGENTS.stream().anyMatch(agent::contains)
                || PURPOSE_HEADERS.stream()
                        .map(name -> lowerCase(header.apply(name)))
                        .anyMatch(purpose -> purpose.contains("prefetch")
                                || purpose.contains("prerender")
                                || purpose.contains("preview"));
    }

    private static String lowerCase(@Nullable String text) {
        return Ascii.toLowerCase(Strings.nullToEmpty(text));
    }
}
