package com.vitrinaengine.alerting.email;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.alerting.channel.Markup;
import com.vitrinaengine.alerting.channel.Message;
import com.vitrinaengine.alerting.channel.Outlet;
import com.vitrinaengine.alerting.channel.Receipt;
import com.vitrinaengine.alerting.channel.Service;
import com.vitrinaengine.alerting.channel.Setting;
import com.vitrinaengine.alerting.channel.Settings;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.egress.Mail;
import com.vitrinaengine.egress.MailServer;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Text and HTML, to a fixed list of addresses. */
public final class Email extends Service {
    private static final String TLS_PORT = "465";

    public Email() {
        super(
                "email",
                "E-mail",
                Manner.DIGEST,
                Setting.plain("to", "To", Email::parseAddresses)
                        .as(Setting.Kind.LIST)
                        .hinted("Parted by commas."),
                Setting.plain("from", "From", Email::parseSender)
                        .hinted("An address, or a name and then an address in angle brackets."),
                Setting.plain("host", "SMTP server", Email::parseHost),
                Setting.number("port", "Port", 1, 65_535).optional().hinted("587, or 465 with tls."),
                Setting.plain("security", "Security", text -> Text.code(Choices.oneOf(MailServer.Security.class, text)))
                        .optional()
                        .hinted("starttls, tls or none. It is tls on port 465, and otherwise starttls."),
                Setting.plain("username", "User name", Fields::name).optional(),
                Setting.plain("password", "Password", Email::parsePassword)
                        .as(Setting.Kind.CREDENTIAL)
                        .optional());
    }

    /** One bare address. */
    public static String parseAddress(String typed) {
        String address = typed.strip();
        if (address.length() > 254
                || !address.matches("[\\w!#$%&'*+/=?^`{|}~.-]+@[A-Za-z0-9.-]+")
                || !isSound(address)) {
            throw new InvalidInput(Text.quote(typed) + " is not an e-mail address.");
        }
        return address;
    }

    public static MailServer server(Settings settings) {
        String port = settings.find("port");
        MailServer.Security security = Text.fromCode(
                MailServer.Security.class,
                requireNonNullElse(settings.find("security"), TLS_PORT.equals(port) ? "tls" : "starttls"));
        String usualPort = switch (security) {
            case STARTTLS -> "587";
            case TLS -> TLS_PORT;
            case NONE -> "25";
        };
        return new MailServer(
                settings.get("host"),
                Integer.parseInt(requireNonNullElse(port, usualPort)),
                security,
                settings.find("username"),
                settings.find("password"),
                settings.get("from"));
    }

    /** The same words as text and as HTML. */
    public static Mail letter(
            String id,
            List<String> to,
            String subject,
            String text,
            List<Message.Link> links,
            @Nullable String unsubscribe,
            List<Mail.Attachment> attachments) {
        return new Mail(
                id,
                to,
                subject,
                subject + "\n\n" + text + "\n"
                        + links.stream()
                                .map(link -> "\n" + link.label() + ": " + link.url())
                                .collect(Collectors.joining())
                        + "\n",
                "<!doctype html><html><body style=\"font: 15px/1.5 sans-serif\"><h1 style=\"font-size: 19px\">"
                        + Markup.html(subject) + "</h1><p>" + Markup.html(text) + "</p><p>"
                        + links.stream().map(Markup::anchor).collect(Collectors.joining(" · ")) + "</p></body></html>",
                unsubscribe,
                attachments);
    }

    @Override
    public WebUrl destination(Settings settings) {
        return server(settings).place();
    }

    @Override
    protected void check(Settings settings) {
        MailServer server = server(settings);
        if ((server.username() == null) != (server.password() == null)) {
            throw new InvalidInput(
                    server.username() == null ? "username" : "password",
                    "Give both a user name and a password, or neither.");
        }
        if (server.password() != null && !server.place().isFitForSecrets()) {
            throw new InvalidInput(
                    "security", "A password is sent only over starttls or tls, unless the server is on loopback.");
        }
    }

    @Override
    public CompletableFuture<Receipt> send(Settings settings, Message message, Outlet outlet) {
        return outlet.mail(
                server(settings),
                letter(
                        message.id(),
                        Splitter.on(", ").splitToList(settings.get("to")),
                        message.title(400),
                        message.text(500_000, text -> text),
                        message.links(),
                        null,
                        List.of()));
    }

    /** Returns them parted by a comma and a space. */
    public static String parseAddresses(String typed) {
        List<String> all = Splitter.onPattern("[,;\\s]")
                .omitEmptyStrings()
                .splitToStream(typed)
                .map(Email::parseAddress)
                .toList();
        if (all.isEmpty() || all.size() > 50) {
            throw new InvalidInput("Give 1 to 50 addresses.");
        }
        return String.join(", ", all);
    }

    private static String parseSender(String typed) {
        String sender = Fields.name(typed);
        if (!isSound(sender)) {
            throw new InvalidInput(Text.quote(typed) + " is not an e-mail address.");
        }
        parseAddress(sender.replaceFirst("^.*<(.*)>$", "$1"));
        return sender;
    }

    private static boolean isSound(String address) {
        try {
            new InternetAddress(address, true).validate();
            return true;
        } catch (AddressException e) {
            return false;
        }
    }

    private static String parseHost(String typed) {
        String host = typed.strip();
        if (!InetAddresses.isInetAddress(host) && !host.matches("[^:/@]+|\\[.*]")) {
            throw new InvalidInput("Give the host's name alone. The port has a key of its own.");
        }
        return OptOutScope.parseHost(host).host();
    }

    private static String parsePassword(String typed) {
        if (typed.isEmpty() || typed.length() > 1000) {
            throw new InvalidInput("It must have 1 to 1,000 characters.");
        }
        return typed;
    }
}
