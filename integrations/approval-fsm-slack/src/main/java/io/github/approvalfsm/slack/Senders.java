package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.binding.Codes;
import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.slack.People.Standing;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Holds each message back, in its channel's order, until Slack has said who its sender is. A message that the bot only
 * overhears first waits for a spare look-up, so that a busy channel cannot use them all up. Thread-safe.
 */
final class Senders {
    private final ThrottledLog faults = new ThrottledLog(SlackInbox.class);
    private final Lines channels = new Lines();
    private final Lines overheardBySender = new Lines();

    /** The messages whose senders were told of a failed look-up. A mention is delivered twice. */
    private final RecentMap<String, Boolean> explained = new RecentMap<>();

    private final SlackMessenger messenger;

    Senders(SlackMessenger messenger) {
        this.messenger = messenger;
    }

    /** Gives the payload's message to {@code inbox}: on this thread if nothing has to wait, or else on the look-up's. */
    void identify(JsonNode payload, String botUserId, Consumer<SlackMessage> inbox) {
        String userId = Json.text(payload, "/event/user");
        Runnable lookUp = () -> lookUp(userId, payload, botUserId, inbox);
        if (isOverheard(payload.path("event"), botUserId)) {
            overheardBySender.add(
                    userId, () -> messenger.people().whenSpare(userId).thenRun(lookUp));
        } else {
            lookUp.run();
        }
    }

    /** Even without a mention, a message in a thread may be a stop, and one with a code may be a rejection. */
    private static boolean isOverheard(JsonNode event, String botUserId) {
        return !event.has("thread_ts")
                && !Json.text(event, "/channel_type").equals("im")
                && !Json.text(event, "/type").equals("app_mention")
                && !Json.text(event, "/text").contains("<@" + botUserId)
                && !Codes.mayBeIn(Json.text(event, "/text"));
    }

    private void lookUp(String userId, JsonNode payload, String botUserId, Consumer<SlackMessage> inbox) {
        CompletableFuture<Standing> lookUp = messenger.people().standingOf(userId);
        channels.add(
                Json.text(payload, "/event/channel"),
                () -> lookUp.thenAccept(standing -> SlackMessage.in(payload, botUserId, standing.of(userId))
                                .ifPresent(message -> pass(message, standing, inbox)))
                        .exceptionally(failure -> {
                            faults.warn("A message was dropped with "
                                    + Failures.unwrapped(failure).getClass().getName());
                            return null;
                        }));
    }

    private void pass(SlackMessage message, Standing standing, Consumer<SlackMessage> inbox) {
        if (standing == Standing.UNKNOWN && message.addressesBot() && explained.putIfAbsent(message.id(), true)) {
            Address address = Address.of(message.id());
            messenger
                    .conversations()
                    .tellPrivately(
                            message.sender().id(),
                            address,
                            address.threadTs(),
                            messenger.wording().text(Phrase.ANSWER_UNKNOWN_PERSON));
        }
        inbox.accept(message);
    }
}
