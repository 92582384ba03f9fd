package com.vitrinaengine.app.cli;

import com.google.common.base.Strings;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.server.Instance;
import com.vitrinaengine.core.input.Node;
import com.vitrinaengine.core.net.AddressRange;
import com.vitrinaengine.probes.Probes;
import com.vitrinaengine.store.Columns;
import com.vitrinaengine.store.Json;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "probes", description = "Register and revoke remote probes. Works while the server runs.")
final class ProbesCommand extends Subcommand {

    @Command(name = "add", description = "Register a probe, and print its token this once.")
    void add(
            @Parameters(paramLabel = "NAME", description = "Its location, like paris.") String name,
            @Option(
                            names = "--networks",
                            paramLabel = "RANGE",
                            split = ",",
                            description = "The private ranges that it serves.")
                    @Nullable
                    List<String> networks,
            @Option(
                            names = "--lan",
                            paramLabel = "NAME",
                            description = "A name for that network, if its addresses also exist elsewhere.")
                    @Nullable
                    String lan,
            @Mixin CommonOptions common) {
        with(
                Instance.openOrAnnounce(common, process()),
                probes -> print(probes.create(
                                ProcessContext.actor(),
                                Node.of(Json.object("name", name, "networks", networks, "lan", lan)))
                        .token()));
    }

    @Command(name = "list", description = "List the probes and how each is doing.")
    void list(@Mixin CommonOptions common) {
        with(
                Instance.openExisting(common, process()),
                probes -> probes.list(ProcessContext.actor())
                        .forEach(probe -> print(Strings.padEnd(probe.location().name(), 20, ' ') + " "
                                + Strings.padEnd(probe.state(time().now()), 12, ' ')
                                + Strings.padEnd(Strings.nullToEmpty(Columns.text(probe.address())), 16, ' ')
                                + " "
                                + AddressRange.join(probe.location().networks()))));
    }

    @Command(name = "revoke", description = "Revoke a probe's token. Its history stays.")
    void revoke(@Parameters(paramLabel = "NAME") String name, @Mixin CommonOptions common) {
        with(Instance.openExisting(common, process()), probes -> probes.revoke(ProcessContext.actor(), name));
        print("Revoked " + name + ".");
    }

    private void with(Instance instance, Consumer<Probes> work) {
        try (instance) {
            work.accept(new Probes(instance.database(), instance.audit(), time()));
        }
    }
}
