package com.vitrinaengine.app.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.vitrinaengine.app.options.Converters;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.config.InputBudget;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.NotFound;
import com.vitrinaengine.store.Database;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Parses the command line, runs the command that it names, and turns a failure into a message and an exit code. */
@Command(
        name = "vitrina",
        scope = CommandLine.ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class,
        usageHelpWidth = 100,
        abbreviateSynopsis = true,
        sortOptions = false,
        description = "A site monitor that sites can verify and refuse.",
        footer = "%nEvery option is also a variable: --public-url is VITRINA_PUBLIC_URL.")
public record Cli(ProcessContext process) {
    public static int run(ProcessContext process, String... arguments) {
        CommandLine line = new CommandLine(new Cli(process));
        for (Object command : neededFor(arguments, commands())) {
            line.addSubcommand(command instanceof CheckCommand check ? CheckFlags.addTo(check) : command);
        }
        line.setOut(process.out())
                .setErr(process.err())
                .setExpandAtFiles(false)
                .setDefaultValueProvider(defaultsFrom(process))
                .setParameterExceptionHandler((error, given) -> usageError(error, process))
                .setExecutionExceptionHandler((error, command, parsed) -> failure(error, process));
        Converters.register(line);
        try {
            return line.execute(withKeyIdLast(List.of(arguments)).toArray(String[]::new));
        } catch (OutOfMemoryError e) {
            process.err().println("vitrina: " + InputBudget.outOfMemory().phrase());
            return ExitCode.BAD_INPUT;
        }
    }

    private static List<Object> commands() {
        return List.of(
                new ServeCommand(),
                new CheckCommand(),
                new ImportCommand(),
                new ExportCommand(),
                new ApplyCommand(),
                new ValidateCommand(),
                new SchemaCommand(),
                new ReportCommand(),
                new BackupCommand(),
                new RestoreCommand(),
                new KeysCommand(),
                new OptOutCommand(),
                new VerifyCommand(),
                new GateCommand(),
                new DoctorCommand(),
                new ProbeCommand(),
                new ProbesCommand(),
                new TransferCommand(),
                new ResetPasswordCommand(),
                new DemoCommand(),
                new CompletionCommand(),
                new WarmUpCommand());
    }

    /**
     * Only the command that the arguments name, since picocli is slow to read the options of all. Help, suggestions and
     * completion need every command.
     */
    private static List<Object> neededFor(String[] arguments, List<Object> all) {
        return all.stream()
                .filter(command -> arguments.length > 0
                        && !(command instanceof CompletionCommand)
                        && command.getClass()
                                .getAnnotation(Command.class)
                                .name()
                                .equals(arguments[0]))
                .findFirst()
                .map(List::of)
                .orElse(all);
    }

    /** One key id in 64 begins with a hyphen, and would be taken for an option. */
    private static List<String> withKeyIdLast(List<String> arguments) {
        Map<Boolean, List<String>> split =
                arguments.stream().collect(Collectors.partitioningBy(word -> word.matches("-[\\w-]{42}")));
        boolean revoking =
                Collections.indexOfSubList(arguments, List.of("keys", "revoke")) == 0 && !arguments.contains("--");
        return revoking
                ? Stream.of(split.get(false), List.of("--"), split.get(true))
                        .flatMap(List::stream)
                        .toList()
                : arguments;
    }

    public static CommandLine.IDefaultValueProvider defaultsFrom(ProcessContext process) {
        return argument -> argument instanceof CommandLine.Model.OptionSpec option
                        && !option.usageHelp()
                        && !option.versionHelp()
                ? escaped(process.variable("VITRINA_"
                        + option.names()[0].substring(2).replace('-', '_').toUpperCase(Locale.ROOT)))
                : null;
    }

    /** picocli would otherwise take ${…} in a variable's value for one of its own. */
    private static @Nullable String escaped(@Nullable String value) {
        return value == null ? null : value.replace("${", "$${");
    }

    private static int usageError(CommandLine.ParameterException error, ProcessContext process) {
        process.err().println("vitrina: " + error.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(error, process.err());
        if (!(error.getCause() instanceof CommandLine.TypeConversionException)) {
            process.err()
                    .println("See: " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        }
        return ExitCode.BAD_INPUT;
    }

    private static int failure(Exception error, ProcessContext process) throws Exception {
        if (error instanceof JdbiException) {
            process.err().println("vitrina: The database failed: " + Database.describe(error) + ".");
        } else if (error instanceof InvalidInput || error instanceof NotFound) {
            String message = error instanceof InvalidInput invalid
                    ? invalid.located().toString()
                    : requireNonNull(error.getMessage());
            message.lines().forEach(line -> process.err().println("vitrina: " + line));
        } else {
            throw error;
        }
        return ExitCode.BAD_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Vitrina Engine "
                        + requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(development)")
            };
        }
    }
}
