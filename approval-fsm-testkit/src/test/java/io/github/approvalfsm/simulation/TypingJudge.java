package io.github.approvalfsm.simulation;

import io.github.approvalfsm.chat.ChatMessage;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A typed message decides only the request that its author meant, as they meant it, and once (P1). A clear one does
 * reach that request. Whether its author had the right is for the {@link ClickJudge} to say.
 */
final class TypingJudge {
    /** Longer than a message waits for a card that is on its way, for the other replica, and for the executor. */
    private static final long LONGEST_HANDLING = 3_000;

    /** A message that is handed over may wait again, behind one that waits for a card at the other replica. */
    private static final long SECOND_WAIT = 2_000;

    private final World world;

    TypingJudge(World world) {
        this.world = world;
    }

    void judge() {
        Set<Message> taken = new HashSet<>();
        for (RunLife run : world.runs) {
            for (Press press : run.presses) {
                if (press.message != null && !taken.add(press.message)) {
                    world.breach("P1", run, press.at, press.message + " was given to a run twice");
                } else if (press.message != null && press.result.isAccepted()) {
                    judgeAccepted(press, press.message);
                }
            }
        }
        world.deliveredAt.forEach((message, at) -> {
            if (!taken.contains(message) && message.decision() != null) {
                judgeUnheeded(message, at);
            }
        });
    }

    private void judgeAccepted(Press press, Message message) {
        Card read = message.read();
        world.reached.add("TYPED_" + message.form() + (message.typed().thread().isPresent() ? "_IN_A_THREAD" : ""));
        if (message.form() == Message.Form.REPLY_WITH_ANOTHER_ID && !isPlainlyAReply(message, press.at)) {
            if (!message.typed().text().endsWith(" " + press.ask.request.id())) {
                world.breach("P1", null, press.at, message + " decided " + press.ask + ", which it does not name");
            }
        } else if (press.decision != message.decision()) {
            world.breach("P1", null, press.at, message + " was taken as " + press.decision + " for " + press.ask);
        } else if (press.ask != read.ask && isIdFreeAgain(message, press.at)) {
            world.reached.add("ID_REUSED_AFTER_TEN_MINUTES");
        } else if (press.ask != read.ask) {
            world.breach("P1", null, press.at, message + " decided " + press.ask + " of " + press.run);
        } else if (!rivalsOf(read).isEmpty()) {
            world.reached.add("TYPED_BESIDE_A_REUSED_ID");
        }
    }

    /** Long after a request has ended, its id stands for the next request that uses it. */
    private boolean isIdFreeAgain(Message message, long at) {
        long endedAt = message.read().ask.endedAt();
        return message.form() != Message.Form.REPLY
                && message.sent().at()
                                - endedAt
                                + world.wall.setBackBetween(message.sent().at(), at)
                        >= Design.ID_IN_USE;
    }

    /** A message may go unheeded only where it could have meant another request, or the engine could not know. */
    private void judgeUnheeded(Message message, long deliveredAt) {
        Card read = message.read();
        boolean repliesToIt = isPlainlyAReply(message, deliveredAt);
        boolean namesOnlyIt = message.typed().text().contains(read.ask.request.id())
                && rivalsOf(read).isEmpty()
                && (repliesToIt || world.chats.card(message.typed().repliesTo().orElse("")) == null);
        boolean replicaMayBeUnheard = world.nodes.size() > 1 && world.conditions.writeFaults() > 0;
        long handledBy = deliveredAt + LONGEST_HANDLING + (world.nodes.size() > 1 ? SECOND_WAIT : 0);
        if (!rivalsOf(read).isEmpty()) {
            world.reached.add("TYPED_AMBIGUOUSLY");
        }
        if ((repliesToIt || namesOnlyIt)
                && message.form() != Message.Form.AFTER_HINT
                && read.knownAt < deliveredAt
                && read.ask.endedAt() > handledBy
                && !replicaMayBeUnheard
                && !looksLikeACopy(message, deliveredAt)) {
            world.breach("C9", null, handledBy, message + " never reached its request");
        }
    }

    /** A late message cannot be told from a second delivery of an equal one that was sent in the same instant. */
    private boolean looksLikeACopy(Message message, long deliveredAt) {
        return deliveredAt - message.sent().at() > Design.SOONEST_COPY
                && world.deliveredAt.keySet().stream()
                        .takeWhile(earlier -> !earlier.equals(message))
                        .anyMatch(earlier -> likenessOf(earlier.typed()).equals(likenessOf(message.typed())));
    }

    private static List<Object> likenessOf(ChatMessage typed) {
        return List.of(
                typed.chatId(),
                typed.sender().ids(),
                typed.sentAt(),
                typed.thread().or(typed::repliesTo),
                typed.text());
    }

    /** Returns whether the engine can tell that a message replies to the card that was read. If not, only its id counts. */
    private boolean isPlainlyAReply(Message message, long at) {
        Card read = message.read();
        Optional<String> id = Optional.of(read.id);
        return message.typed().repliesTo().equals(id)
                && read.knownAt < at
                && (message.typed().thread().isEmpty()
                        || world.runs.stream()
                                .flatMap(run -> run.cards.stream())
                                .noneMatch(card -> card.place.thread().equals(id)));
    }

    /** Returns the other runs that share the card's chats and have used its id. */
    private List<RunLife> rivalsOf(Card card) {
        return world.runs.stream()
                .filter(run -> world.conditions.sharesChats() && run != card.run)
                .filter(run -> run.seenIds.contains(card.ask.request.id()))
                .toList();
    }
}
