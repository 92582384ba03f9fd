package com.vitrinaengine.app.cli;

import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.accounts.Administration;
import com.vitrinaengine.app.options.CommonOptions;
import com.vitrinaengine.app.options.ProcessContext;
import com.vitrinaengine.app.server.Instance;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "reset-password", description = "Give someone a new, random password, and end their sessions.")
final class ResetPasswordCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "EMAIL", description = "The address that they log in with, or their account's id.")
    private String email = "";

    @Option(names = "--remove-codes", description = "Also turn off their one-time codes.")
    private boolean removeCodes;

    @Mixin
    private final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        String who = email.matches("usr_\\w+") ? email : Accounts.parseEmail(email);
        try (Instance instance = Instance.openExisting(common, process())) {
            print(new Administration(instance.database(), instance.audit(), time())
                    .resetPassword(ProcessContext.actor(), who, removeCodes));
        }
        return ExitCode.FINE;
    }
}
