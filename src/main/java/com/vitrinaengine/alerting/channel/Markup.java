package com.vitrinaengine.alerting.channel;

import com.google.common.html.HtmlEscapers;
import java.util.regex.Pattern;

/** Ways of keeping text from meaning anything. */
public final class Markup {
    private static final Pattern MARKDOWN = Pattern.compile("[\\\\`*_~|\\[\\]()<>#$]|:(?=\\S)|(?m)^[-+=]");

    private Markup() {}

    /** A zero-width space after each @, where a service has no switch for mentions. */
    public static String withoutMentions(String text) {
        return text.replace("@", "@\u200B");
    }

    /** A backslash before whatever could begin formatting, a link or an emoji. */
    public static String markdown(String text) {
        return MARKDOWN.matcher(text).replaceAll("\\\\$0");
    }

    public static String entities(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** With its line breaks kept. */
    public static String html(String text) {
        return entities(text).replace("\n", "<br>");
    }

    public static String anchor(Message.Link link) {
        return "<a href=\"" + HtmlEscapers.htmlEscaper().escape(link.url()) + "\">" + entities(link.label()) + "</a>";
    }
}
