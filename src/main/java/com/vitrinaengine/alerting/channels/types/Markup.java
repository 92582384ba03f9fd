package com.vitrinaengine.alerting.channels.types;

import com.google.common.html.HtmlEscapers;
import com.vitrinaengine.alerting.channels.Message;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Escaping for the markup languages of chat services. */
final class Markup {

    /** A URL that stands alone becomes a link, in which an escape would be taken literally. */
    private static final Pattern URL = Pattern.compile("(?<!\\S)https?://[\\w.~:/?#%=&+-]+(?=[,;]?(\\s|$))");

    private static final String SPECIAL = "<>*_~`[]|$\\";
    private static final String LOOKALIKES = "‹›∗ˍ∼ˋ⁅⁆∣＄⧵";

    private Markup() {}

    /** Escapes all of a text but the URLs that stand alone in it. */
    static String aroundUrls(String text, UnaryOperator<String> escape) {
        StringBuilder escaped = new StringBuilder();
        int end = 0;
        for (MatchResult url : URL.matcher(text).results().toList()) {
            escaped.append(escape.apply(text.substring(end, url.start()))).append(url.group());
            end = url.end();
        }
        return escaped + escape.apply(text.substring(end));
    }

    /** For a service that has no escapes: replaces the characters of markup by look-alikes, and breaks mentions. */
    static String lookalikes(String text) {
        return aroundUrls(text, plain -> {
            String replaced = withoutMentions(plain);
            for (int i = 0; i < SPECIAL.length(); i++) {
                replaced = replaced.replace(SPECIAL.charAt(i), LOOKALIKES.charAt(i));
            }
            return replaced;
        });
    }

    static String markdown(Message.Link link) {
        return "[" + link.label() + "](" + link.url() + ")";
    }

    /** A zero-width space after each @, where a service has no switch for mentions. */
    static String withoutMentions(String text) {
        return text.replace("@", "@\u200B");
    }

    static String entities(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** Escapes a text for HTML, and keeps its line breaks. */
    static String html(String text) {
        return entities(text).replace("\n", "<br>");
    }

    static String anchor(Message.Link link) {
        return "<a href=\"" + HtmlEscapers.htmlEscaper().escape(link.url()) + "\">" + entities(link.label()) + "</a>";
    }
}
