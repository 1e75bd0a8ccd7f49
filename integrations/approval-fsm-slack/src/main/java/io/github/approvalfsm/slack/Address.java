package io.github.approvalfsm.slack;

import io.github.approvalfsm.spi.MessagePlace;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A conversation, a person, or a message. Slack names a message by its time, which is unique only in its channel, so a
 * message's id is both: {@code C0123:1700000000.000100}.
 *
 * @param ts the message's time as Slack wrote it; empty for a conversation or a person
 */
record Address(String channel, String ts) {
    static final String SHAPE =
            "chat must be a Slack id, not a name: C..., G... or D... for a conversation, U... or W..."
                    + " for a person, or a message's id such as C0123:1700000000.000100 for its thread";

    private static final Pattern PERSON = Pattern.compile("[UW][A-Z0-9]{1,40}");
    private static final Pattern CONVERSATION = Pattern.compile("[CDG][A-Z0-9]{1,40}");
    private static final Pattern TS = Pattern.compile("\\d{1,12}\\.\\d{1,9}");

    /** Reads an address that a host gave. */
    static Address of(String chat) {
        return parse(Objects.requireNonNull(chat, "chat is null"))
                .orElseThrow(() -> new IllegalArgumentException(SHAPE));
    }

    static Optional<Address> parse(String chat) {
        String[] parts = chat.strip().split(":", 2);
        if (parts.length == 2) {
            return message(parts[0], parts[1]);
        }
        return isPerson(parts[0]) || CONVERSATION.matcher(parts[0]).matches()
                ? Optional.of(new Address(parts[0], ""))
                : Optional.empty();
    }

    static Optional<Address> message(String channel, String ts) {
        return CONVERSATION.matcher(channel).matches() && TS.matcher(ts).matches()
                ? Optional.of(new Address(channel, ts))
                : Optional.empty();
    }

    /** Returns whether it is a user's id, whose shape leaves no room for markup. */
    static boolean isPerson(String id) {
        return PERSON.matcher(id).matches();
    }

    boolean isMessage() {
        return !ts.isEmpty();
    }

    String id() {
        return isMessage() ? channel + ":" + ts : channel;
    }

    /** Returns when this message was sent, by Slack's clock. */
    Instant sentAt() {
        String[] parts = ts.split("\\.", 2);
        return Instant.ofEpochSecond(Long.parseLong(parts[0]), Long.parseLong((parts[1] + "00000000").substring(0, 9)));
    }

    /** Returns the place of this message, in the thread that starts at {@code threadTs} unless that is empty. */
    MessagePlace placeIn(String threadTs) {
        return new MessagePlace(channel, message(channel, threadTs).map(Address::id), Optional.of(sentAt()));
    }

    @Override
    public String toString() {
        return "Address[]";
    }
}
