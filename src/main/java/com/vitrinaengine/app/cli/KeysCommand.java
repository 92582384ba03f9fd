package com.vitrinaengine.app.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.identity.KeyDirectory;
import com.vitrinaengine.identity.KeyFile;
import com.vitrinaengine.identity.KeyRing;
import com.vitrinaengine.identity.SigningKey;
import com.vitrinaengine.store.Texts;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "keys", description = "Show and change the signing keys. Works while the server runs.")
final class KeysCommand extends Subcommand {

    @Command(name = "jwks", description = "Print the public keys, making the first one if there is none.")
    void jwks(@Mixin CommonOptions common) {
        try (Instance instance = Instance.open(common, process())) {
            print(new KeyDirectory(instance.keys(), time()).jwks());
        }
    }

    @Command(name = "list", description = "List the keys and what each is doing.")
    void list(@Mixin CommonOptions common) {
        try (Instance instance = Instance.openExisting(common, process())) {
            instance.keys().entries().forEach(entry -> printEntry(instance.keys(), entry));
        }
    }

    @Command(
            name = "rotate",
            description = "Publish a new key now, and sign with it once verifiers' caches have expired.")
    void rotate(@Mixin CommonOptions common) {
        try (Instance instance = Instance.openExisting(common, process())) {
            printEntry(instance.keys(), instance.keyAdmin().rotate(ProcessContext.actor()));
        }
    }

    @Command(name = "revoke", description = "Withdraw a key at once. If it was signing, another takes over.")
    void revoke(
            @Parameters(paramLabel = "KID", description = "The key's id, as `keys list` shows it.") String id,
            @Mixin CommonOptions common) {
        try (Instance instance = Instance.openExisting(common, process())) {
            instance.keyAdmin().revoke(ProcessContext.actor(), id.strip());
            print("Revoked " + id.strip() + ". Now signing: "
                    + instance.keys().signing().id());
        }
    }

    @Command(name = "import", description = "Take in an Ed25519 private key, as `rotate` would a new one.")
    void importKey(
            @Parameters(paramLabel = "FILE", description = "The key as PEM (PKCS #8) or JWK.") Path file,
            @Option(names = "--now", description = "Sign with it at once, because verifiers already know it.")
                    boolean now,
            @Mixin CommonOptions common) {
        SigningKey key = Converters.option(file.toString(), Texts.read(file, 1), KeyFile::parse);

        try (Instance instance = Instance.open(common, process())) {
            // A new instance's first key has never been published, so the imported key replaces it at once.
            boolean first = instance.keys().isNew();
            String placeholder = instance.keys().signing().id();
            KeyRing.StoredKey entry = instance.keyAdmin().adopt(ProcessContext.actor(), key, now || first);
            if (first) {
                instance.keys().revoke(placeholder);
            }
            printEntry(instance.keys(), entry);
        }
    }

    private void printEntry(KeyRing keys, KeyRing.StoredKey entry) {
        KeyRing.Stage stage = keys.stage(entry);
        Instant until = entry.signsUntil();
        String detail = switch (stage) {
            case WAITING -> "published; signs from " + seconds(entry.signsFrom());
            case SIGNING -> "since " + seconds(entry.signsFrom()) + (until == null ? "" : ", until " + seconds(until));
            case RETIRING -> "published until " + seconds(requireNonNull(until).plus(KeyRing.RETIREMENT));
            case RETIRED, REVOKED ->
                (entry.revokedAt() == null ? "" : "at " + seconds(entry.revokedAt()) + ", ") + "no longer published";
        };
        print(entry.id() + "  " + Strings.padEnd(Text.code(stage), 10, ' ') + detail);
    }

    private static Instant seconds(Instant at) {
        return at.truncatedTo(ChronoUnit.SECONDS);
    }
}
