package com.vitrinaengine.accounts;

import static java.util.Objects.requireNonNull;

import com.eatthepath.otp.TimeBasedOneTimePasswordGenerator;
import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.BaseEncoding;
import com.google.common.net.UrlEscapers;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Database;
import com.vitrinaengine.store.Randoms;
import com.vitrinaengine.store.Vault;
import java.security.InvalidKeyException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import org.jdbi.v3.core.Handle;

/** A second factor for passwords: the codes of an authenticator app (RFC 6238), and recovery codes for when it is lost. */
public final class OneTimeCodes {
    private static final TimeBasedOneTimePasswordGenerator TOTP = new TimeBasedOneTimePasswordGenerator();
    private static final int RECOVERY_CODES = 10;

    private final Database database;
    private final Vault vault;
    private final Time time;
    private final Audit audit;
    private final Throttle guesses;

    /** @param required whether the instance requires codes of everyone who logs in by password */
    public record CodesStatus(boolean on, int recoveryCodesLeft, boolean required) {}

    private record StoredCodes(Optional<byte[]> secret, long lastStep, List<String> recoveryDigests) {}

    public OneTimeCodes(Database database, Audit audit, Vault vault, Time time) {
        this.database = database;
        this.vault = vault;
        this.time = time;
        this.audit = audit;
        guesses = new Throttle(10, Duration.ofHours(1), time);
    }

    /** A new secret in base 32, as authenticator apps take it. */
    public static String newSecret() {
        return BaseEncoding.base32().encode(Randoms.bytes(20));
    }

    /** The URI that an authenticator app scans from a QR code. */
    public static String uri(String secret, String email, String host) {
        String issuer = UrlEscapers.urlFormParameterEscaper()
                .escape("Vitrina " + host.replace(':', '-'))
                .replace("+", "%20");
        return "otpauth://totp/" + issuer + ":"
                + UrlEscapers.urlFormParameterEscaper().escape(email) + "?secret=" + secret + "&issuer=" + issuer;
    }

    public CodesStatus status(Actor actor) {
        return database.read(handle -> {
            StoredCodes stored = load(handle, actor);
            return new CodesStatus(
                    stored.secret().isPresent(),
                    stored.recoveryDigests().size(),
                    InstanceSettings.requiresCodes(handle));
        });
    }

    /** Replaces any earlier secret, ends the other sessions, and returns new recovery codes. */
    public List<String> turnOn(Actor actor, String session, String secret, String code) {
        if (!secret.matches("[A-Z2-7]{32}")) {
            throw new InvalidInput("This form is out of date. Reload the page.");
        }
        byte[] key = BaseEncoding.base32().decode(secret);
        long step = stepOf(key, normalise(code), 0).orElseThrow(OneTimeCodes::wrongCode);
        List<String> recovery = Stream.generate(() -> Randoms.token().substring(0, 16))
                .limit(RECOVERY_CODES)
                .toList();
        database.update(handle -> {
            handle.execute(
                    "UPDATE users SET sealed_totp = ?, totp_step = ?, recovery_codes = ? WHERE serial = ?",
                    vault.seal(key),
                    step,
                    String.join(" ", Lists.transform(recovery, Randoms::digest)),
                    actor.account());
            handle.execute(
                    "DELETE FROM sessions WHERE account = ? AND digest <> ?", actor.account(), Randoms.digest(session));
            Sessions.noteCode(handle, session);
            audit.record(handle, actor, "codes.turned_on", actor.name(), "");
        });
        return recovery.stream()
                .map(it -> String.join("-", Splitter.fixedLength(4).split(it)))
                .toList();
    }

    public void turnOff(Actor actor) {
        database.update(handle -> {
            if (InstanceSettings.requiresCodes(handle)) {
                throw new InvalidInput("This instance requires one-time codes.");
            }
            User.where(handle, "serial", requireNonNull(actor.account()))
                    .orElseThrow()
                    .removeCodes(handle);
            audit.record(handle, actor, "codes.turned_off", actor.name(), "");
        });
    }

    /** Completes a log-in. Each code works once. */
    public void enter(Actor actor, String session, String typed) {
        String account = String.valueOf(actor.account());
        guesses.admit(account);
        String code = normalise(typed);
        database.update(handle -> {
            StoredCodes stored = load(handle, actor);
            Optional<Long> step = stored.secret().flatMap(key -> stepOf(key, code, stored.lastStep()));
            List<String> left = stored.recoveryDigests().stream()
                    .filter(digest -> !digest.equals(Randoms.digest(code)))
                    .toList();
            if (step.isEmpty() && left.size() == stored.recoveryDigests().size()) {
                throw wrongCode();
            }
            handle.execute(
                    "UPDATE users SET totp_step = ?, recovery_codes = ? WHERE serial = ?",
                    step.orElse(stored.lastStep()),
                    String.join(" ", left),
                    actor.account());
            Sessions.noteCode(handle, session);
            if (step.isEmpty()) {
                audit.record(handle, actor, "recovery_code.used", actor.name(), "");
            }
        });
        guesses.forget(account);
    }

    /** The time step in which the code is valid. One step either side is allowed, since a phone's clock may be off. */
    private Optional<Long> stepOf(byte[] key, String code, long lastUsed) {
        long seconds = TOTP.getTimeStep().toSeconds();
        long present = time.now().getEpochSecond() / seconds;
        // A code used while our clock was far ahead must not lock the person out until that time comes.
        return Stream.of(present, present - 1, present + 1)
                .filter(step -> step > lastUsed || lastUsed > present + 2)
                .filter(step -> Randoms.isSame(code, generate(key, Instant.ofEpochSecond(step * seconds))))
                .findFirst();
    }

    private StoredCodes load(Handle handle, Actor actor) {
        return handle.select(
                        "SELECT sealed_totp, totp_step, recovery_codes FROM users WHERE serial = ?", actor.account())
                .map((row, context) -> new StoredCodes(
                        Optional.ofNullable(row.getBytes("sealed_totp")).map(vault::unseal),
                        row.getLong("totp_step"),
                        Splitter.on(' ').omitEmptyStrings().splitToList(row.getString("recovery_codes"))))
                .one();
    }

    private static String generate(byte[] key, Instant at) {
        try {
            return TOTP.generateOneTimePasswordString(new SecretKeySpec(key, TOTP.getAlgorithm()), at, Locale.ROOT);
        } catch (InvalidKeyException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String normalise(String typed) {
        return Ascii.toLowerCase(typed).replaceAll("[\\h-]", "");
    }

    private static InvalidInput wrongCode() {
        return new InvalidInput("code", "That code is wrong, or has been used.");
    }
}
