package io.github.approvalfsm.check;

import io.github.approvalfsm.check.Finding.Result;
import io.github.approvalfsm.spi.MessengerException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tries assumptions, and keeps what became of each. One that was never tried counts as skipped. */
public final class Findings {
    /** Tries one assumption. */
    @FunctionalInterface
    public interface Trial {
        Finding run() throws IOException, InterruptedException;
    }

    private final Map<Assumption, Finding> found = new LinkedHashMap<>();
    private final Terminal terminal;

    public Findings(List<? extends Assumption> assumptions, Terminal terminal) {
        assumptions.forEach(assumption -> found.put(assumption, Finding.skipped("It needs one that did not hold.")));
        this.terminal = terminal;
    }

    /** Returns whether it holds. A refusal by the platform fails it, with the binding's advice. */
    public boolean check(Assumption assumption, Trial trial) throws IOException, InterruptedException {
        Finding finding;
        try {
            finding = trial.run();
        } catch (MessengerException refused) {
            finding = Finding.fails(String.valueOf(refused.getMessage()));
        }
        found.put(assumption, finding);
        print(assumption, finding);
        return finding.result() == Result.HOLDS;
    }

    /** Returns the assumptions with that result, in their order. */
    public List<Assumption> with(Result result) {
        return found.entrySet().stream()
                .filter(entry -> entry.getValue().result() == result)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Prints every finding again, and names the page of the manual that explains them. */
    public void printSummary(String page) {
        terminal.print("");
        found.forEach(this::print);
        terminal.print(
                with(Result.HOLDS).size() + " hold, " + with(Result.FAILS).size() + " fail, "
                        + with(Result.SKIPPED).size() + " skipped. " + page + " says what each affects.");
    }

    private void print(Assumption assumption, Finding finding) {
        terminal.print("%-8s%-16s%s. %s"
                .formatted(finding.result(), assumption.label(), assumption.claim(), finding.detail())
                .strip());
    }
}
