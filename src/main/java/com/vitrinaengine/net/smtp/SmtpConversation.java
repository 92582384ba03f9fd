package com.vitrinaengine.net.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Reason;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Authenticator;
import jakarta.mail.MessagingException;
import jakarta.mail.PasswordAuthentication;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** Hands one mail over through Angus Mail, on a socket that is already open, and says what became of it for each recipient. */
final class SmtpConversation {
    private final MailServer server;
    private final Mail.Envelope envelope;
    private final MailTrust trust;
    private SmtpRefusal.Stage stage = SmtpRefusal.Stage.CONNECTION;
    private boolean sentWhole;
    private boolean accepted;

    SmtpConversation(MailServer server, Mail.Envelope envelope, MailTrust trust) {
        this.server = server;
        this.envelope = envelope;
        this.trust = trust;
    }

    /** @param name what the server's certificate must cover */
    Map<String, Mail.Outcome> deliver(Socket plain, String name, Instant now) throws IOException {
        Session session = session();
        SMTPTransport transport = new SMTPTransport(session, null) {
            @Override
            protected void mailFrom() throws MessagingException {
                stage = SmtpRefusal.Stage.SENDER;
                super.mailFrom();
            }

            @Override
            protected OutputStream data() throws MessagingException {
                stage = SmtpRefusal.Stage.MESSAGE;
                return super.data();
            }

            @Override
            protected void rcptTo() throws MessagingException {
                stage = SmtpRefusal.Stage.RECIPIENT;
                super.rcptTo();
            }

            @Override
            protected void finishData() throws IOException, MessagingException {
                sentWhole = true;
                super.finishData();
                accepted = true;
            }
        };
        try {
            InternetAddress from = new InternetAddress(server.from(), true);
            from.setPersonal(from.getPersonal(), UTF_8.name());
            MimeMessage message = Mime.of(envelope.mail(), session, from, now);
            transport.setLocalHost(greeting(from));
            transport.connect(server.security() == MailServer.Security.TLS ? secured(plain, name) : plain);
            transport.sendMessage(message, InternetAddress.parse(String.join(",", envelope.recipients())));
            return envelope.forAll(new Mail.Outcome(Mail.Outcome.Kind.ACCEPTED, transport.getLastReturnCode(), null));
        } catch (SSLException e) {
            return envelope.forAll(insecure());
        } catch (MessagingException e) {
            return outcomes(e, transport);
        } finally {
            try {
                transport.close();
            } catch (MessagingException quitFailed) {
                // The mail's outcome is already known, and a failure to close does not change it.
            }
        }
    }

    /** Relays refuse a greeting that is no full domain name. An instance without such a name uses the sender's domain. */
    private String greeting(InternetAddress from) {
        String host = envelope.publicHost();
        return host.contains(".") && !InetAddresses.isUriInetAddress(host)
                ? host
                : from.getAddress().substring(from.getAddress().lastIndexOf('@') + 1);
    }

    private Socket secured(Socket plain, String name) throws IOException {
        SSLSocket socket = (SSLSocket) trust.sockets().createSocket(plain, name, plain.getPort(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    private Session session() {
        MailServer.Login login = server.login();
        Properties settings = new Properties();
        boolean required = server.security() == MailServer.Security.STARTTLS;
        settings.put(
                "mail.smtp.starttls.enable",
                String.valueOf(required || server.security() == MailServer.Security.OPPORTUNISTIC));
        settings.put("mail.smtp.starttls.required", String.valueOf(required));
        settings.put("mail.smtp.ssl.socketFactory", trust.sockets());
        settings.put("mail.smtp.ssl.checkserveridentity", String.valueOf(server.certificate() == null));
        settings.put("mail.smtp.socketFactory.fallback", "false");
        settings.put("mail.smtp.auth", String.valueOf(login != null));
        settings.put("mail.smtp.sendpartial", "true");
        settings.put("mail.smtp.quitwait", "false");
        if (login == null) {
            return Session.getInstance(settings);
        }
        if (login.oauth()) {
            settings.put("mail.smtp.auth.mechanisms", "XOAUTH2");
        }
        return Session.getInstance(settings, new Authenticator() {
            @Override
            protected PasswordAuthentication getPasswordAuthentication() {
                return new PasswordAuthentication(login.username(), login.secret());
            }
        });
    }

    /** A recipient whom the server turned down has that refusal as its outcome; the others share the outcome of the message. */
    private Map<String, Mail.Outcome> outcomes(MessagingException error, SMTPTransport transport) {
        Map<String, Mail.Outcome> outcomes = new LinkedHashMap<>(envelope.forAll(
                accepted ? new Mail.Outcome(Mail.Outcome.Kind.ACCEPTED, 250, null) : failure(error, transport)));
        for (Throwable cause : Throwables.getCausalChain(error)) {
            if (cause instanceof SMTPAddressFailedException refusal && refusal.getReturnCode() >= 400) {
                outcomes.replace(
                        refusal.getAddress().getAddress(),
                        refused(SmtpRefusal.Stage.RECIPIENT, refusal.getReturnCode(), refusal.getMessage()));
            }
        }
        return outcomes;
    }

    private Mail.Outcome refused(SmtpRefusal.Stage at, int code, @Nullable String reply) {
        return new SmtpRefusal(at, code, Strings.nullToEmpty(reply), server.login()).outcome();
    }

    private Mail.Outcome failure(MessagingException error, SMTPTransport transport) {
        if (trust.refusal().isPresent()
                || (!sentWhole && Throwables.getCausalChain(error).stream().anyMatch(SSLException.class::isInstance))) {
            return insecure();
        }
        int code = error instanceof SMTPSendFailedException refusal
                ? refusal.getReturnCode()
                : transport.getLastReturnCode();
        MailServer.Login login = error instanceof AuthenticationFailedException ? server.login() : null;
        if (code >= 400) {
            return refused(login == null ? stage : SmtpRefusal.Stage.LOGIN, code, transport.getLastServerResponse());
        }
        return new Mail.Outcome(
                sentWhole ? Mail.Outcome.Kind.UNCONFIRMED : Mail.Outcome.Kind.DEFERRED,
                null,
                String.valueOf(error.getMessage()).startsWith("STARTTLS is required")
                        ? Phrase.of("The mail server does not offer STARTTLS, so nothing was sent.")
                                .then(Phrase.of("Look at the port and the security setting."))
                        : login != null
                                ? Phrase.of("The mail server does not offer this way of logging in.")
                                : Phrase.of(
                                        "The mail server {0} fell silent or hung up. Look at the port and the security setting.",
                                        server));
    }

    private Mail.Outcome insecure() {
        return Mail.Outcome.of(new Fault(
                Reason.TLS_FAILED,
                "No trusted TLS connection to {0} could be made. {1}",
                server,
                trust.refusal().orElse(Phrase.of("Look at the port and the security setting."))));
    }
}
