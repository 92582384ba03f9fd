package com.vitrinaengine.app.cli;

/** The exit codes of all commands. */
final class ExitCode {
    static final int FINE = 0;

    /** The command worked and its answer is no: the site is down, or the signature is not ours. */
    static final int NEGATIVE = 1;

    static final int BAD_INPUT = 2;

    private ExitCode() {}
}
