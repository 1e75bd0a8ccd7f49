package io.github.approvalfsm.examples.feishubot;

import io.github.approvalfsm.spi.MessengerException;
import java.io.IOException;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Tries assumptions, and keeps what became of each. One that was never tried counts as skipped. */
final class Findings {
    enum Verdict {
        HOLDS,
        FAILS,
        SKIPPED
    }

    record Finding(Verdict verdict, String detail) {
        static final Finding HOLDS = new Finding(Verdict.HOLDS, "");

        static Finding holdsIf(boolean holds, String otherwise) {
            return holds ? HOLDS : fails(otherwise);
        }

        static Finding fails(String why) {
            return new Finding(Verdict.FAILS, why);
        }

        static Finding skipped(String why) {
            return new Finding(Verdict.SKIPPED, why);
        }
    }

    @FunctionalInterface
    interface Trial {
        Finding run() throws IOException, InterruptedException;
    }

    private final Map<Assumption, Finding> found = new EnumMap<>(Assumption.class);
    private final Terminal terminal;

    Findings(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns whether it holds. A refusal by the platform fails it, with the binding's advice. */
    boolean check(Assumption assumption, Trial trial) throws IOException, InterruptedException {
        Finding finding;
        try {
            finding = trial.run();
        } catch (MessengerException refused) {
            finding = Finding.fails(String.valueOf(refused.getMessage()));
        }
        found.put(assumption, finding);
        terminal.print(line(assumption));
        return finding.verdict() == Verdict.HOLDS;
    }

    /** Asks about something that only a person can see. */
    Finding confirm(String question) throws IOException {
        while (true) {
            String answer = terminal.ask(question + " [y/n, or Enter to skip]");
            switch (Normalizer.normalize(answer, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT)) {
                case "y", "yes", "是" -> {
                    return Finding.HOLDS;
                }
                case "n", "no", "否" -> {
                    return Finding.fails("You saw otherwise.");
                }
                case "" -> {
                    return Finding.skipped("You gave no answer.");
                }
                default -> terminal.print("Please answer y or n.");
            }
        }
    }

    Verdict verdictOn(Assumption assumption) {
        return findingOn(assumption).verdict();
    }

    int count(Verdict verdict) {
        int count = 0;
        for (Assumption assumption : Assumption.values()) {
            count += verdictOn(assumption) == verdict ? 1 : 0;
        }
        return count;
    }

    void printSummary() {
        terminal.print("");
        for (Assumption assumption : Assumption.values()) {
            terminal.print(line(assumption));
        }
        terminal.print(count(Verdict.HOLDS) + " hold, " + count(Verdict.FAILS) + " fail, " + count(Verdict.SKIPPED)
                + " skipped. docs/feishu-check.md says what each affects.");
    }

    private Finding findingOn(Assumption assumption) {
        return found.getOrDefault(assumption, Finding.skipped("It needs one that did not hold."));
    }

    private String line(Assumption assumption) {
        Finding finding = findingOn(assumption);
        return "%-8s%-16s%s. %s"
                .formatted(finding.verdict(), assumption.label(), assumption.claim, finding.detail())
                .strip();
    }
}
