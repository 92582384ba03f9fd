package com.vitrinaengine.check.tls;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What each protocol says, from RFC 5321 and 3207, RFC 9051, RFC 1939 and 2595, and PostgreSQL's manual. */
enum Protocol {
    NONE("TLS", "", ""),
    SMTP("SMTP", "STARTTLS\r\n", "QUIT\r\n"),
    IMAP("IMAP", "a STARTTLS\r\n", "b LOGOUT\r\n"),
    POP3("POP3", "STLS\r\n", "QUIT\r\n"),
    /** It has no greeting. The request for TLS comes first, and its one-letter answer counts as the greeting. */
    POSTGRES("PostgreSQL", "\0\0\0\10\4\322\26\57", "");

    private static final Pattern SMTP_LINE = Pattern.compile("(\\d{3})(-?).*", Pattern.DOTALL);

    final String title;
    final String startTls;
    final String quitCommand;

    /** @param word the server's own code or keyword, which is all of a reply that a message may repeat */
    record Reply(Meaning meaning, String word) {}

    enum Meaning {
        YES,
        NO,
        /** The reply goes on. */
        MORE,
        /** The line does not belong to this protocol. */
        WRONG_PROTOCOL
    }

    Protocol(String title, String startTls, String quitCommand) {
        this.title = title;
        this.startTls = startTls;
        this.quitCommand = quitCommand;
    }

    /** @param greeting whether it is the greeting that is awaited */
    Reply read(String line, boolean greeting) {
        String upper = Ascii.toUpperCase(line);
        return switch (this) {
            case SMTP -> {
                Matcher smtp = SMTP_LINE.matcher(line);
                yield !smtp.matches()
                        ? new Reply(Meaning.WRONG_PROTOCOL, "")
                        : new Reply(
                                !smtp.group(2).isEmpty()
                                        ? Meaning.MORE
                                        : line.startsWith("2") ? Meaning.YES : Meaning.NO,
                                smtp.group(1));
            }
            case IMAP ->
                greeting
                        ? byPrefix(upper, List.of("* OK", "* PREAUTH"), List.of("* BYE"), Meaning.WRONG_PROTOCOL)
                        : byPrefix(
                                upper,
                                List.of("A OK"),
                                List.of("A NO", "A BAD", "* BYE"),
                                upper.startsWith("* ") ? Meaning.MORE : Meaning.WRONG_PROTOCOL);
            case POP3 -> byPrefix(upper, List.of("+OK"), List.of("-ERR"), Meaning.WRONG_PROTOCOL);
            case NONE, POSTGRES -> new Reply(Meaning.WRONG_PROTOCOL, "");
        };
    }

    private static Reply byPrefix(String line, List<String> yes, List<String> no, Meaning otherwise) {
        return yes.stream().anyMatch(line::startsWith)
                ? new Reply(Meaning.YES, "")
                : no.stream()
                        .filter(line::startsWith)
                        .map(word -> new Reply(Meaning.NO, word.substring(word.indexOf(' ') + 1)))
                        .findAny()
                        .orElse(new Reply(otherwise, ""));
    }
}
