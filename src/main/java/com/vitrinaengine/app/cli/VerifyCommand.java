package com.vitrinaengine.app.cli;

import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.dns.DnsClient;
import com.vitrinaengine.store.Scratch;
import com.vitrinaengine.store.Texts;
import com.vitrinaengine.verify.AddressVerifier;
import com.vitrinaengine.verify.Capture;
import com.vitrinaengine.verify.DirectoryFetcher;
import com.vitrinaengine.verify.KeySet;
import com.vitrinaengine.verify.RequestVerifier;
import com.vitrinaengine.verify.Verification;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Find out who made a request. Prints verified, invalid or unverified, and why.")
final class VerifyCommand extends Subcommand {

    @Command(
            name = "request",
            description = "Verify the Web Bot Auth signature of a captured request, from any signer.")
    int request(
            @Parameters(paramLabel = "FILE", description = "The request line and the headers.") Path file,
            @Option(names = "--jwks", paramLabel = "FILE", description = "The signer's keys, instead of fetching them.")
                    @Nullable
                    Path jwks,
            @Option(
                            names = "--at",
                            paramLabel = "TIME",
                            description = "When the request arrived (default: now), like 2027-01-05T09:30:12Z.")
                    @Nullable
                    Instant at,
            @Option(names = "--allow-private", description = "Fetch keys from a private or loopback address too.")
                    boolean allowPrivate,
            @Mixin CommonOptions common)
            throws IOException {
        Capture capture = capture(file);
        Instant when = at == null ? time().now() : at;
        if (jwks != null) {
            return report(RequestVerifier.with(new KeySet(Texts.read(jwks, 1), jwks.toString()))
                    .verify(capture, when));
        }
        Egress.Settings settings = common.egressSettings();
        // The fetch is signed like any request, which needs a key. A site owner has no instance, so a temporary one is
        // used.
        try (Scratch scratch = common.hasInstance() ? null : Scratch.temporary();
                Instance instance =
                        Instance.open(scratch == null ? common.data : scratch.path(), common.database, process());
                Egress egress = instance.egress(settings, instance.identity(common))) {
            return report(RequestVerifier.fetching(
                            new DirectoryFetcher(egress, allowPrivate ? AddressPolicy.OPERATOR : AddressPolicy.PUBLIC))
                    .verify(capture, when));
        }
    }

    @Command(
            name = "address",
            description =
                    "Check that an address has a reverse DNS name under a domain, and that the name leads back to it.")
    int address(
            @Parameters(paramLabel = "IP", description = "IPv4 or IPv6.") InetAddress address,
            @Option(
                            names = "--suffix",
                            paramLabel = "DOMAIN",
                            required = true,
                            description = "The domain that the monitor's /bot page names.")
                    String suffix,
            @Mixin CommonOptions common) {
        String domain = Converters.option("--suffix", suffix, AddressVerifier::parseSuffix);
        try (DnsClient dns = new DnsClient(common.dnsServer(), time())) {
            return report(AddressVerifier.verify(dns, address, domain));
        }
    }

    private static Capture capture(Path file) {
        String text = Texts.read(file, 1);
        try {
            return Capture.parse(text);
        } catch (InvalidInput e) {
            throw InvalidInput.of("{0}: {1}", file, e.located());
        }
    }

    private int report(Verification finding) {
        print(Text.code(finding.kind()) + ": " + finding.why());
        return finding.kind() == Verification.Kind.VERIFIED ? ExitCode.FINE : ExitCode.NEGATIVE;
    }
}
