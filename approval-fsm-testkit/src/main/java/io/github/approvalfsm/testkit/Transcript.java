package io.github.approvalfsm.testkit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * All that one chat showed at one moment. It never changes. Print it to read the chat as a person would.
 *
 * @param entries the messages in the order in which they were posted, each as it stood, without recalled or deleted ones
 */
public record Transcript(List<Entry> entries) {
    /** The author of all that the bot under test posts. */
    public static final String BOT = "bot";

    private static final String INDENT = "    ";

    /** What a message is. */
    public enum Kind {
        /** What a person or another bot typed. */
        SAID(""),
        /** The card of a request or a question. */
        CARD(", card"),
        /** A run's task card. */
        TASK_CARD(", task card"),
        /** A reply or a reminder, which a platform does not tell apart. */
        TEXT(""),
        /** A file, whose entry gives only its name. */
        FILE(", file"),
        /** A message on Slack that only one person sees. Its text starts with {@code @} and that person's id. */
        PRIVATE(", in private");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    /**
     * One message.
     *
     * @param id the platform's id for it
     * @param kind what it is
     * @param author the id of whoever typed it, or {@link #BOT}
     * @param place what it stands under, if anything
     * @param text its words, in English if it has that. A card's title is the first line
     * @param buttons the labels of its buttons, in reading order
     */
    public record Entry(String id, Kind kind, String author, Optional<Under> place, String text, List<String> buttons) {
        /** Copies the list. */
        public Entry {
            buttons = List.copyOf(buttons);
        }
    }

    /**
     * Where a message stands.
     *
     * @param messageId the first message of its thread, or outside a thread the message that it replies to
     * @param inThread whether it is in a thread, and so out of the chat's main flow
     */
    public record Under(String messageId, boolean inThread) {}

    /** Copies the list. */
    public Transcript {
        entries = List.copyOf(entries);
    }

    /**
     * Returns the chat as text. Messages are numbered in the order in which they were posted, and a thread is indented
     * under its first message. Every further line of a message starts with a bar, so none can pass for another message.
     */
    @Override
    public String toString() {
        Map<String, Integer> numbers = new HashMap<>();
        Map<String, List<String>> linesByRoot = new LinkedHashMap<>();
        for (Entry entry : entries) {
            Optional<String> root =
                    entry.place().filter(Under::inThread).map(Under::messageId).filter(linesByRoot::containsKey);
            String where = root.isPresent()
                    ? ""
                    : entry.place().map(under -> describe(under, numbers)).orElse("");
            numbers.put(entry.id(), numbers.size() + 1);
            List<String> lines = linesByRoot.computeIfAbsent(root.orElse(entry.id()), id -> new ArrayList<>());
            String heading = "#" + numbers.size() + " " + entry.author() + entry.kind().label + where + ": ";
            draw(heading, entry).forEach(line -> lines.add(root.isPresent() ? INDENT + line : line));
        }
        return linesByRoot.values().stream()
                .flatMap(List::stream)
                .map(line -> line.stripTrailing() + "\n")
                .collect(Collectors.joining());
    }

    private static String describe(Under under, Map<String, Integer> numbers) {
        Integer number = numbers.get(under.messageId());
        return (under.inThread() ? ", in the thread of " : ", replying to ")
                + (number == null ? "a message that is gone" : "#" + number);
    }

    private static List<String> draw(String heading, Entry entry) {
        List<String> lines = new ArrayList<>();
        (heading + entry.text()).lines().forEach(line -> lines.add(lines.isEmpty() ? line : " | " + line));
        if (!entry.buttons().isEmpty()) {
            lines.add(" | [" + String.join("] [", entry.buttons()).replace('\n', ' ') + "]");
        }
        return lines;
    }
}
