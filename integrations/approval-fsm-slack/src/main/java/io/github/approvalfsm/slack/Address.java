package io.github.approvalfsm.slack;

import io.github.approvalfsm.spi.MessagePlace;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A conversation, a person, or a message. Slack names a message by its time, which is unique only in its channel, so a
 * message's id is both: {@code C0123:1700000000.000100}. The id of a person's reply in a thread adds the time of the
 * thread's first message, which Slack needs for a further reply, so that any replica can write one.
 *
 * @param ts the message's time as Slack wrote it; empty for a conversation or a person
 * @param threadTs the time of the first message of the thread in which it replies; empty if it names none
 */
record Address(String channel, String ts, String threadTs) {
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
        String[] parts = chat.strip().split(":", 3);
        if (parts.length == 3) {
            return message(parts[0], parts[1])
                    .filter(reply -> TS.matcher(parts[2]).matches())
                    .map(reply -> reply.inThread(parts[2]));
        }
        if (parts.length == 2) {
            return message(parts[0], parts[1]);
        }
        return isPerson(parts[0]) || CONVERSATION.matcher(parts[0]).matches()
                ? Optional.of(new Address(parts[0], "", ""))
                : Optional.empty();
    }

    static Optional<Address> message(String channel, String ts) {
        return CONVERSATION.matcher(channel).matches() && TS.matcher(ts).matches()
                ? Optional.of(new Address(channel, ts, ""))
                : Optional.empty();
    }

    /** Returns whether it is a user's id, whose shape leaves no room for markup. */
    static boolean isPerson(String id) {
        return PERSON.matcher(id).matches();
    }

    boolean isMessage() {
        return !ts.isEmpty();
    }

    /** Returns this message as a reply in a thread, unless {@code firstTs} is empty or its own. */
    Address inThread(String firstTs) {
        return TS.matcher(firstTs).matches() && !firstTs.equals(ts) ? new Address(channel, ts, firstTs) : this;
    }

    String id() {
        return channel + (isMessage() ? ":" + ts : "") + (threadTs.isEmpty() ? "" : ":" + threadTs);
    }

    /** Returns when this message was sent, by Slack's clock. */
    Instant sentAt() {
        String[] parts = ts.split("\\.", 2);
        return Instant.ofEpochSecond(Long.parseLong(parts[0]), Long.parseLong((parts[1] + "00000000").substring(0, 9)));
    }

    /** Returns the place of this message, in the thread that starts at {@code firstTs} unless that is empty. */
    MessagePlace placeIn(String firstTs) {
        return new MessagePlace(channel, message(channel, firstTs).map(Address::id));
    }

    /** Returns where a reply to this message lands: in its thread, which that starts if need be. */
    MessagePlace placeOfReply() {
        return placeIn(threadTs.isEmpty() ? ts : threadTs);
    }

    @Override
    public String toString() {
        return "Address[]";
    }
}
