package io.github.approvalfsm.examples.demo;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A typed click: {@code [bob] [old | #n] allow | reject [reason]}, or {@code [bob] stop}.
 *
 * @param card the number of a drawn card, {@link #CURRENT}, {@link #OLD}, or {@link #TASK} for a press of Stop
 */
record Command(String person, int card, boolean allows, String reason) {
    static final String APPROVER = "ou_alice";
    static final String ON_CALL = "ou_carol";
    static final String BYSTANDER = "ou_bob";
    static final int CURRENT = -1;
    static final int OLD = -2;
    static final int TASK = -3;

    private static final Pattern WORD = Pattern.compile("(?U)\\S+");
    private static final Pattern CARD_NUMBER = Pattern.compile("#?(\\d{1,6})");
    private static final Set<String> ALLOW = Set.of("allow", "approve", "a", "yes", "y", "允许", "同意");
    private static final Set<String> REJECT = Set.of("reject", "deny", "r", "no", "n", "拒绝");
    private static final Pattern STOP = Pattern.compile("(bob\\s+)?(?:stop|停止)");

    /** Empty unless the line is exactly a click, so that "allow it later" allows nothing. */
    static Optional<Command> parse(String line) {
        return stopping(line).or(() -> deciding(line));
    }

    private static Optional<Command> stopping(String line) {
        return Optional.of(STOP.matcher(fold(line)))
                .filter(Matcher::matches)
                .map(stop -> new Command(stop.group(1) == null ? APPROVER : BYSTANDER, TASK, false, ""));
    }

    private static Optional<Command> deciding(String line) {
        String person = APPROVER;
        int card = CURRENT;
        String verb = "";
        Matcher words = WORD.matcher(line);
        while (words.find()) {
            String word = fold(words.group());
            Matcher number = CARD_NUMBER.matcher(word);
            boolean namesCard = word.equals("old") || number.matches();
            // After "reject", only a last word can still name the card; anything else is the reason, kept as typed.
            if (REJECT.contains(verb)
                    && !(namesCard
                            && card == CURRENT
                            && line.substring(words.end()).isBlank())) {
                return Optional.of(new Command(
                        person, card, false, line.substring(words.start()).strip()));
            } else if (namesCard && card == CURRENT) {
                card = number.matches() ? Integer.parseInt(number.group(1)) : OLD;
            } else if (word.equals("bob")) {
                person = BYSTANDER;
            } else if (verb.isEmpty() && (ALLOW.contains(word) || REJECT.contains(word))) {
                verb = word;
            } else {
                return Optional.empty();
            }
        }
        return verb.isEmpty() ? Optional.empty() : Optional.of(new Command(person, card, ALLOW.contains(verb), ""));
    }

    /** At a question any line but a stop is for its card, so the whole of it is kept as the reason. */
    static Optional<Command> answering(String line) {
        return line.isBlank()
                ? Optional.empty()
                : stopping(line).or(() -> Optional.of(new Command(APPROVER, CURRENT, false, line.strip())));
    }

    /** Drops the differences of letter case, width and surrounding space. */
    static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
