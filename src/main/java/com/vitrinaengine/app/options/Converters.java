package com.vitrinaengine.app.options;

import com.google.common.net.HostAndPort;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.core.net.AddressRange;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.verify.AddressVerifier;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Parses option values, so that a bad value gets the same message as in the config file. */
public final class Converters {
    private Converters() {}

    public static CommandLine register(CommandLine line) {
        add(line, Duration.class, Durations::parse);
        add(line, Instant.class, Choices::instant);

        add(line, AddressRange.class, AddressRange::parse);
        add(line, InetAddress.class, AddressVerifier::parseAddress);
        add(line, Identity.AgentForm.class, word -> Choices.oneOf(Identity.AgentForm.class, word));
        add(line, boolean.class, Fields::flag);
        return line;
    }

    /** Parses a value after picocli has finished, and names the option in any error. */
    public static <T> T option(String name, String value, Function<String, T> parser) {
        try {
            return parser.apply(value);
        } catch (InvalidInput e) {
            throw new InvalidInput(name, e.phrase());
        }
    }

    public static <T> @Nullable T optional(String name, @Nullable String value, Function<String, T> parser) {
        return value == null ? null : option(name, value, parser);
    }

    /** @param defaultPort used if the text has no port; negative if a port is required */
    public static InetSocketAddress socketAddress(String text, int defaultPort) {
        HostAndPort parts;
        try {
            parts = HostAndPort.fromString(text.strip());
        } catch (IllegalArgumentException e) {
            throw notHostAndPort(text);
        }
        int port = parts.getPortOrDefault(defaultPort);
        if (port < 0) {
            throw notHostAndPort(text);
        }
        InetSocketAddress address =
                parts.getHost().isEmpty() ? new InetSocketAddress(port) : new InetSocketAddress(parts.getHost(), port);
        if (address.isUnresolved()) {
            throw InvalidInput.of("The host {0} is unknown.", Text.quote(parts.getHost()));
        }
        return address;
    }

    private static InvalidInput notHostAndPort(String text) {
        return InvalidInput.of("{0} is not HOST:PORT, like 127.0.0.1:8080 or [::1]:8080.", Text.quote(text));
    }

    private static <T> void add(CommandLine line, Class<T> type, Function<String, T> parser) {
        line.registerConverter(type, text -> {
            try {
                return parser.apply(text);
            } catch (InvalidInput e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        });
    }
}
