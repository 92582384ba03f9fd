package com.vitrinaengine.net.smtp;

import com.vitrinaengine.core.Phrase;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Explains a mail server's refusal by the stage at which it came, and by its codes: those of RFC 5321, of RFC 4954 for
 * logins, and the enhanced ones of RFC 3463. The reply is only searched, so nothing of it is quoted.
 *
 * @param reply all that the server answered
 * @param login null if the channel has none
 */
public record SmtpRefusal(Stage stage, int code, String reply, MailServer.@Nullable Login login) {
    private static final Phrase SENDER_REFUSED =
            Phrase.of("It refused the sender. Set from to an address that this server or login may send as.");
    private static final Phrase NO_MAILBOX = Phrase.of("It knows no such recipient.");
    private static final Phrase RECIPIENT_REFUSED = Phrase.of("It refused this recipient.");
    private static final Phrase MAILBOX_FULL = Phrase.of("The recipient's mailbox is full.");
    private static final Phrase RECIPIENT_DEFERRED = Phrase.of("It cannot take mail for this recipient at the moment.");
    private static final Phrase NO_RELAY_WITHOUT_LOGIN = Phrase.of(
            "It does not relay mail to this recipient. It may do so after a login: set username and password.");
    private static final Phrase NO_RELAY = Phrase.of(
            "It does not relay mail to this recipient for this login. Check that host is your outgoing mail server.");
    private static final Set<Phrase> ABOUT_RECIPIENT =
            Set.of(NO_MAILBOX, RECIPIENT_REFUSED, MAILBOX_FULL, RECIPIENT_DEFERRED, NO_RELAY_WITHOUT_LOGIN, NO_RELAY);
    private static final Pattern ENHANCED_CODE = Pattern.compile("^\\d{3}[ -][45]\\.(\\d{1,3}\\.\\d{1,3})\\b");

    /** What the server was asked to accept. */
    enum Stage {
        CONNECTION,
        LOGIN,
        SENDER,
        RECIPIENT,
        MESSAGE
    }

    /** Whether an outcome's problem lies with one recipient, and not with the server, the login, the sender or the mail. */
    public static boolean isAboutRecipient(@Nullable Phrase problem) {
        return problem != null && problem.arguments().stream().anyMatch(ABOUT_RECIPIENT::contains);
    }

    /** Whether an outcome's problem may be a mistake in the recipient's address. */
    public static boolean suggestsWrongAddress(Phrase problem) {
        return problem.arguments().contains(NO_MAILBOX) || problem.arguments().contains(RECIPIENT_REFUSED);
    }

    Mail.Outcome outcome() {
        return Mail.Outcome.answered(code, advice());
    }

    private Phrase advice() {
        // RFC 3207 gives 530 a second meaning: STARTTLS must come first.
        if (code == 538 || (code == 530 && mentions("starttls"))) {
            return Phrase.of("It takes mail only over an encrypted connection. Set security to starttls or tls.");
        }
        if (code == 530 && stage != Stage.LOGIN) {
            return login == null
                    ? Phrase.of("It requires a login. Set username and password.")
                    : Phrase.of("It requires a login, but offered none on this connection.")
                            .then(Phrase.of("Look at the port and the security setting."));
        }
        if (stage == Stage.RECIPIENT && code != 421) {
            return ofRecipient();
        }
        if (code < 500) {
            return Phrase.of("It cannot take mail at the moment.");
        }
        return switch (stage) {
            case CONNECTION -> Phrase.of("It refused the connection from this machine. Look at host and port.");
            case LOGIN -> ofLogin();
            case SENDER, RECIPIENT -> SENDER_REFUSED;
            case MESSAGE ->
                code == 552
                        ? Phrase.of("The message is larger than it can take.")
                        : Phrase.of("It refused the message itself, perhaps as spam or for the address in from.");
        };
    }

    private Phrase ofLogin() {
        if (login != null && login.oauth()) {
            return Phrase.of("It refused the access token. The application needs the right to send as this user.");
        }
        return code == 534
                ? Phrase.of("It wants a stronger way of logging in, such as OAuth or a password made for applications.")
                : Phrase.of("It refused the user name or the password.");
    }

    /** Many servers put off their refusal of a sender until a recipient is named, and no code means relaying alone. */
    private Phrase ofRecipient() {
        return switch (enhancedCode()) {
            case "1.1", "1.2", "1.3", "1.6" -> code < 500 ? RECIPIENT_DEFERRED : NO_MAILBOX;
            case "1.7", "1.8" -> SENDER_REFUSED;
            case "2.2" -> MAILBOX_FULL;
            default -> {
                if (code == 551 || mentions("relay(ing)?")) {
                    yield login == null ? NO_RELAY_WITHOUT_LOGIN : NO_RELAY;
                }
                yield code < 500 ? RECIPIENT_DEFERRED : mentions("sender") ? SENDER_REFUSED : RECIPIENT_REFUSED;
            }
        };
    }

    /** The subject and the detail, such as 1.1 of 5.1.1; empty if the server gives none. */
    private String enhancedCode() {
        return ENHANCED_CODE
                .matcher(reply)
                .results()
                .map(it -> it.group(1))
                .findFirst()
                .orElse("");
    }

    /** Finds a word of its own, and not a part of an address or a host name that the reply repeats. */
    private boolean mentions(String word) {
        return Pattern.compile("(?<![\\w@.<+])" + word + "(?![\\w@+-]|\\.\\w)")
                .matcher(reply.toLowerCase(Locale.ROOT))
                .find();
    }
}
