package com.vitrinaengine.app.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.Egress;
import com.vitrinaengine.net.dns.DnsClient;
import com.vitrinaengine.verify.AddressVerifier;
import com.vitrinaengine.verify.Doctor;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = "Say whether a stranger could verify this instance, and how to mend what fails.")
final class DoctorCommand extends Subcommand implements Callable<Integer> {
    @Option(
            names = {"--address", "--probe-address"},
            paramLabel = "IP",
            split = ",",
            description = "A public address that checks come from, for the reverse DNS round trip.")
    private List<InetAddress> addresses = new ArrayList<>();

    @Option(names = "--rdns-suffix", paramLabel = "DOMAIN", description = "The domain that its name must be under.")
    private @Nullable String rdnsSuffix;

    @Option(
            names = "--time-from",
            paramLabel = "URL",
            description = "A site whose Date header to compare the clock with (default: the public URL).")
    private @Nullable String timeFrom;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        String suffix = Converters.optional("--rdns-suffix", rdnsSuffix, AddressVerifier::parseSuffix);
        if (suffix == null && !addresses.isEmpty()) {
            throw new InvalidInput("--address needs --rdns-suffix, the domain that its name must be under.");
        }
        WebUrl clock = Converters.optional("--time-from", timeFrom, WebUrl::parse);
        Egress.Settings settings = common.egressSettings();
        try (Instance instance = Instance.openExisting(common, process());
                Egress egress = instance.egress(settings, instance.identity(common));
                DnsClient dns = new DnsClient(settings.dnsServer(), time())) {
            Doctor doctor = new Doctor(instance.identity(common), instance.keys(), egress, time());
            doctor.examine(clock);
            addresses.forEach(address -> doctor.examineAddress(dns, address, requireNonNull(suffix)));
            for (Doctor.Line line : doctor.lines()) {
                print(Strings.padEnd(line.mark().name(), 6, ' ') + line.subject() + ": " + line.finding()
                        + (line.remedy().equals(Phrase.NONE) ? "" : "\n      " + line.remedy()));
            }
            boolean sound = doctor.lines().stream().noneMatch(line -> line.mark() == Doctor.Mark.FAIL);
            print(sound ? "\nA stranger can verify this instance." : "\nMend what failed above, then run this again.");
            return sound ? ExitCode.FINE : ExitCode.NEGATIVE;
        }
    }
}
