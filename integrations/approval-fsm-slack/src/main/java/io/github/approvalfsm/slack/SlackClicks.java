package io.github.approvalfsm.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.ButtonValue;
import io.github.approvalfsm.chat.ClickHandler;
import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.ClickResult.Reason;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.slack.People.Standing;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes clicks on approval cards to the engine, for a bot that already receives Slack's payloads, through Bolt for
 * example. {@link SlackCallbacks} and {@link SlackSdkBridge} use it too. Slack has no toast, so a person whose click did
 * not count gets a message that only they see. Thread-safe.
 *
 * <pre>{@code
 * app.blockAction(SlackClicks.ACTION_IDS, (request, context) -> {
 *     clicks.handle(request.getRequestBodyAsString());
 *     return context.ack();
 * });
 * }</pre>
 */
public final class SlackClicks {
    /** Matches the {@code action_id} of every button and tick box on the standard card. */
    public static final Pattern ACTION_IDS = Pattern.compile(StandardCard.PREFIX + ".+");

    /** Leaves a third of Slack's 3 s for the click itself. */
    private static final Duration WAIT_FOR_PERSON = Duration.ofSeconds(2);

    private final Lines byPersonAndCard = new Lines();
    private final People people;
    private final Conversations conversations;
    private final Wording wording;
    private final ClickHandler handler;

    private SlackClicks(SlackMessenger messenger, Function<Click, @Nullable ClickResult> clicks) {
        people = messenger.people();
        conversations = messenger.conversations();
        wording = messenger.wording();
        handler = new ClickHandler(clicks, wording, SlackClicks.class);
    }

    /**
     * Returns a handler that gives each click to {@code clicks}, most often {@code approvals::click}. That runs on the
     * thread that calls {@link #handle}, and must return well within Slack's 3 s. If it throws or returns null, the
     * person is told that it is unknown whether the click counted.
     */
    public static SlackClicks of(SlackMessenger messenger, Function<Click, @Nullable ClickResult> clicks) {
        return new SlackClicks(
                Objects.requireNonNull(messenger, "messenger is null"),
                Objects.requireNonNull(clicks, "clicks is null"));
    }

    /**
     * Handles a payload if it comes from an approval card, and returns whether it did. Unless Slack has said in the last
     * 10 minutes who the person is, it waits up to 2 s for that. Without an answer they count as an outsider.
     *
     * @param verifiedBody the payload's JSON, or the form that holds it; its origin is not checked here
     */
    public boolean handle(String verifiedBody) {
        return handle(Json.read(jsonIn(Objects.requireNonNull(verifiedBody, "verifiedBody is null"))));
    }

    /** Returns the field {@code payload} of a form. Any other body is returned as it is. */
    static String jsonIn(String body) {
        if (!body.stripLeading().startsWith("{")) {
            for (String field : body.split("&", -1)) {
                if (field.startsWith("payload=")) {
                    try {
                        return URLDecoder.decode(field.substring("payload=".length()), UTF_8);
                    } catch (IllegalArgumentException malformed) {
                        return "";
                    }
                }
            }
        }
        return body;
    }

    boolean handle(JsonNode payload) {
        if (!Json.text(payload, "/type").equals("block_actions")) {
            return false;
        }
        JsonNode action = payload.at("/actions/0");
        Optional<ButtonValue> button = ButtonValue.fromText(Json.text(action, "/value"));
        Optional<Address> card = Address.message(
                Json.text(payload, "/container/channel_id"), Json.text(payload, "/container/message_ts"));
        if (button.isPresent() && card.isPresent()) {
            pressInTurn(button.get(), card.get(), payload);
        }
        // Some clients report each change of the form, which needs only to be acknowledged.
        return button.isPresent() || Json.text(action, "/block_id").startsWith(StandardCard.FORM);
    }

    /** Names the person and the message of a click, and is empty for an event. */
    static String lineOf(JsonNode payload) {
        return Json.text(payload, "/user/id") + Json.text(payload, "/container/message_ts");
    }

    /** Two clicks that wait for the same look-up would wake in any order, and Allow could overtake Reject. */
    private void pressInTurn(ButtonValue button, Address card, JsonNode payload) {
        String userId = Json.text(payload, "/user/id");
        CompletableFuture<?> turn = new CompletableFuture<>();
        CompletableFuture<?> pressed = new CompletableFuture<>();
        byPersonAndCard.add(lineOf(payload), () -> {
            turn.complete(null);
            return pressed;
        });
        try {
            Standing standing = people.standingOf(userId)
                    .orTimeout(WAIT_FOR_PERSON.toMillis(), TimeUnit.MILLISECONDS)
                    .exceptionally(late -> people.unknown("Slack's users.info took too long for a click."))
                    .join();
            turn.join();
            press(button, card, standing.of(userId), standing, payload);
        } finally {
            pressed.complete(null);
        }
    }

    private void press(ButtonValue button, Address card, Operator person, Standing standing, JsonNode payload) {
        JsonNode container = payload.path("container");
        String threadTs = Json.text(container.has("thread_ts") ? container : payload.path("message"), "/thread_ts");
        Optional<String> key = CardContent.keyIn(Json.text(payload, "/actions/0/block_id"));
        boolean isTwin = key.isPresent() && conversations.isTwin(key.get(), card, threadTs);
        Optional<Click> click =
                button.click(card.id(), person, StandardCard.typedIn(payload), StandardCard.tickedIn(payload));
        ClickHandler.Result result = isTwin
                ? new ClickHandler.Result(
                        Feedback.warning(Phrase.ANSWER_WRONG_CARD, wording), true, Optional.of(Reason.WRONG_CARD))
                : handler.handle(click, payload.toString());
        // The twin of another replica's card is known only by that engine's refusal.
        if (key.isPresent() && result.refusal().equals(Optional.of(Reason.WRONG_CARD))) {
            conversations.retire(card.id());
        }
        if (result.feedback().kind() == Feedback.Kind.WARNING && !person.id().isEmpty()) {
            boolean mayBeMember =
                    standing == Standing.UNKNOWN && result.refusal().equals(Optional.of(Reason.NOT_APPROVER));
            Words why = mayBeMember
                    ? wording.text(Phrase.ANSWER_UNKNOWN_PERSON)
                    : result.feedback().text();
            conversations.tellPrivately(person.id(), card, threadTs, why);
        }
    }
}
