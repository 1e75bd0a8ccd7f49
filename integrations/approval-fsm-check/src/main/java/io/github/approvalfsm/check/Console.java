package io.github.approvalfsm.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Objects;

/** Runs a check as a program, on the process's own streams and environment. */
public final class Console implements Terminal {
    private final PrintStream out = new PrintStream(System.out, true, UTF_8);
    private final BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));

    private Console() {}

    /** One platform's check. It throws {@link IllegalArgumentException} for a bad setting. */
    @FunctionalInterface
    public interface Check {
        Findings run(Environment environment, Terminal terminal) throws IOException, InterruptedException;
    }

    /** Returns the exit status: 1 if an assumption fails, 2 for a bad setting, and otherwise 0. */
    public static int run(Check check, String page) throws IOException, InterruptedException {
        try {
            Findings findings = check.run(new Environment(System.getenv()), new Console());
            findings.printSummary(page);
            return findings.with(Finding.Result.FAILS).isEmpty() ? 0 : 1;
        } catch (IllegalArgumentException badSetting) {
            System.err.println(badSetting.getMessage() + "\nSee " + page + ".");
            return 2;
        }
    }

    @Override
    public void print(String line) {
        out.println(line);
    }

    @Override
    public String ask(String question) throws IOException {
        out.println("> " + question);
        return Objects.requireNonNullElse(in.readLine(), "");
    }
}
