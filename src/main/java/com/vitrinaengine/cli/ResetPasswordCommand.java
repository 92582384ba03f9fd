package com.vitrinaengine.cli;

import com.vitrinaengine.accounts.Accounts;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "reset-password", description = "Give someone a new, random password, and end their sessions.")
final class ResetPasswordCommand implements Callable<Integer> {
    @Parameters(paramLabel = "EMAIL", description = "The address that they log in with.")
    private String email = "";

    @Mixin
    private final CommonOptions common = new CommonOptions();

    private final World world;

    ResetPasswordCommand(World world) {
        this.world = world;
    }

    @Override
    public Integer call() {
        String address = Accounts.parseEmail(email);
        try (Instance instance = Instance.openExpected(common, world)) {
            world.out()
                    .println(new Accounts(instance.database(), instance.vault(), world.time())
                            .resetPassword(World.actor(), address));
        }
        return Main.FINE;
    }
}
