package com.vitrinaengine.alerting.channels.types;

import com.vitrinaengine.alerting.channels.ChannelSettings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.input.Option;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.WebUrl;

/** The settings that several types of channel have. */
final class CommonSettings {
    /** The base URL of a service's API. */
    static final Setting SERVER = Setting.text("url", "Server", text -> {
        String url = parseUrl(text);
        if (url.contains("?")) {
            throw new InvalidInput("Give the server's address without a query.");
        }
        return url;
    });

    static final Option PASSWORD_LOGIN = new Option("password", "User name and password");

    /** What seems to be a scheme may be the start of a token, so this message has a wording without it. */
    private static final Phrase OTHER_SCHEME = Phrase.of("Only http and https URLs are supported, not {0}.", "");

    private CommonSettings() {}

    static Setting token(String key, String label) {
        return Setting.text(key, label, Setting.matching("[!-~]{1,500}", "It must be one word of printable ASCII."))
                .as(Setting.Secrecy.CREDENTIAL);
    }

    /** A webhook's URL, which is its own credential. */
    static Setting secretUrl(String hint) {
        return Setting.text("url", "URL", hint, CommonSettings::parseUrl)
                .as(Setting.Secrecy.SECRET)
                .required();
    }

    static void requireBothOrNeitherOfLogin(ChannelSettings settings) {
        boolean password = settings.find("password") != null;
        if ((settings.find("username") != null) != password) {
            throw new InvalidInput(
                    password ? "username" : "password", "Give both a user name and a password, or neither.");
        }
    }

    /** Unlike {@link WebUrl#parse}, its errors do not quote the text, which may be a secret: errors are logged. */
    static String parseUrl(String text) {
        try {
            return WebUrl.parse(text).toString();
        } catch (InvalidInput e) {
            if (e.phrase().code().equals(OTHER_SCHEME.code())) {
                throw new InvalidInput("Only http and https URLs are supported.");
            }
            throw new InvalidInput(Phrase.fromList(e.phrase().toList(), part -> part.startsWith("\"") ? "…" : part));
        }
    }
}
