package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * JUnit Jupiter tests of what the engine needs from a {@link Messenger}. Extend it, and connect its four abstract
 * methods to your binding and to a stand-in for its platform that is new for each test.
 */
public abstract class MessengerContract {
    private static final int REPLY_SECONDS = 20;
    private static final String TICKET = "aZ09_-".repeat(8);
    private static final String MARKUP =
            " **b** _i_ `c` [a](b) <b>x</b> <at id=all></at> <!channel> &amp; \\n \"q\" ${x} {{y}}";
    private static final List<Decision> TWO_BUTTONS = List.of(Decision.ALLOW_ONCE, Decision.REJECT);
    private static final List<Decision> THREE_BUTTONS = List.of(Decision.values());

    /**
     * A card as the platform shows it.
     *
     * @param cardId the platform's id for it
     * @param text all that a person reads on it, after the platform has interpreted any markup
     * @param buttons the decision of each button; two buttons may share one
     */
    public record Shown(String cardId, String text, List<Decision> buttons) {
        @Override
        public String toString() {
            return "Shown[" + text.length() + " characters, " + buttons + "]";
        }
    }

    /** For subclasses. */
    protected MessengerContract() {}

    /** Returns the binding under test; the same one throughout a test. */
    protected abstract Messenger messenger();

    /** Returns what the platform shows in a chat now, oldest card first. */
    protected abstract List<Shown> cardsIn(String chat);

    /** Presses a button as {@code user}, and returns the click that the binding's callback code makes of it. */
    protected abstract Click press(String chat, String cardId, Decision decision, String user);

    /** Makes the platform refuse the next write, once, with an error of its own that should map to {@code kind}. */
    protected abstract void failNextWrite(Kind kind);

    /** Returns a chat id that the platform takes, a different one for each name. By default it is the name. */
    protected String chat(String name) {
        return name;
    }

    /** Returns a user id that the platform takes. By default it is the name. */
    protected String user(String name) {
        return name;
    }

    /** A send posts one card, with every part of the request. */
    @Test
    public void sendShowsTheWholeRequest() {
        messenger().checkChat(chat("one"));
        String cardId = send("key-1", pending("git push origin 主分支", THREE_BUTTONS));

        assertThat(onlyCard().cardId()).isEqualTo(cardId);
        assertThat(onlyCard().text())
                .contains("perm-1", "the-tool", "the-operation", "git push origin 主分支", "the-scope", "the-reason");
    }

    /** Text that core has shortened says by how much. */
    @Test
    public void shortenedTextKeepsItsMark() {
        send("key-1", pending("ls", TWO_BUTTONS));

        assertThat(onlyCard().text()).contains("the-details", "98765");
    }

    /** A card has a button for each offered decision, and no other. */
    @Test
    public void buttonsAreThoseOffered() {
        String cardId = send("key-1", pending("ls", TWO_BUTTONS));
        assertThat(onlyCard().buttons()).hasSameElementsAs(TWO_BUTTONS);

        update(cardId, pending("ls", THREE_BUTTONS));
        assertThat(onlyCard().buttons()).hasSameElementsAs(THREE_BUTTONS);
    }

    /** A press comes back with the longest ticket, the decision and the person. */
    @Test
    public void eachButtonCarriesTheTicketAndItsDecision() {
        String cardId = send("key-1", pending("ls", THREE_BUTTONS));

        for (Decision decision : THREE_BUTTONS) {
            Click click = press(chat("one"), cardId, decision, user("alice"));
            assertThat(click.ticket()).contains(TICKET);
            assertThat(click.decision()).isEqualTo(decision);
            assertThat(click.operator().ids()).contains(user("alice"));
            assertThat(click.cardId().orElse(cardId)).isEqualTo(cardId);
        }
    }

    /** A repeated send gives the first card's id and posts nothing. */
    @Test
    public void repeatedKeyPostsNothing() {
        String longestKey = "kZ9_-".repeat(10);
        String first = send(longestKey, pending("ls", TWO_BUTTONS));

        assertThat(send(longestKey, pending("pwd", TWO_BUTTONS))).isEqualTo(first);
        assertThat(cardsIn(chat("one"))).hasSize(1);
    }

    /** Sends that overlap each get their own card, with an id that is unique across chats. */
    @Test
    public void cardIdsAreUniqueAcrossChats() {
        List<CompletionStage<String>> sends = IntStream.range(0, 4)
                .mapToObj(i -> messenger().send(chat("chat" + i % 2), "key-" + i, pending("ls", TWO_BUTTONS)))
                .toList();

        assertThat(sends.stream().map(MessengerContract::reply).toList()).doesNotHaveDuplicates();
        assertThat(cardsIn(chat("chat0"))).hasSize(2);
        assertThat(cardsIn(chat("chat1"))).hasSize(2);
    }

    /** An update replaces the text and the ticket of its card, and touches no other. */
    @Test
    public void updateReplacesTheWholeCard() {
        String cardId = send("key-1", pending("old-target", TWO_BUTTONS));
        send("key-2", pending("other-target", TWO_BUTTONS));

        update(cardId, view("new-target", new CardView.Pending("next", TWO_BUTTONS, Optional.empty(), List.of(), 1)));

        List<Shown> cards = cardsIn(chat("one"));
        assertThat(cards).hasSize(2);
        assertThat(cards.get(0).text()).contains("new-target").doesNotContain("old-target");
        assertThat(cards.get(1).text()).contains("other-target");
        assertThat(press(chat("one"), cardId, Decision.REJECT, user("alice")).ticket())
                .contains("next");
    }

    /** Only the pending face has buttons, and no other face reads as an approval does. */
    @Test
    public void otherFacesHaveNoButtons() {
        String cardId = send("key-1", pending("ls", TWO_BUTTONS));
        update(cardId, view("ls", finished(Outcome.Kind.APPROVED, Cause.DECIDED, Decision.ALLOW_ONCE)));
        Shown approved = onlyCard();
        assertThat(approved.buttons()).isEmpty();

        for (CardView.Face face : List.of(
                new CardView.Confirming(Decision.ALLOW_ONCE, List.of(user("alice"))),
                finished(Outcome.Kind.UNCONFIRMED, Cause.GATEWAY_SILENT, Decision.ALLOW_ONCE),
                finished(Outcome.Kind.REJECTED, Cause.DECIDED, Decision.REJECT),
                undecided(Outcome.Kind.EXPIRED, Cause.EXPIRED),
                undecided(Outcome.Kind.CANCELLED, Cause.CANCELLED),
                undecided(Outcome.Kind.RUN_ENDED, Cause.RUN_ENDED))) {
            update(cardId, view("ls", face));
            assertThat(onlyCard().buttons()).as("buttons on %s", face).isEmpty();
            assertThat(onlyCard().text()).as("text of %s", face).isNotEqualTo(approved.text());
        }
    }

    /** After a refusal the engine writes a face with no text and no id, which must still take the buttons off. */
    @Test
    public void faceWithoutTextCanBeWritten() {
        String cardId = send("key-1", pending("refused-target", TWO_BUTTONS));
        CardView.Face face = undecided(Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE);

        update(cardId, new CardView("", Optional.empty(), face, 0, List.of()));

        assertThat(onlyCard().buttons()).isEmpty();
        assertThat(onlyCard().text()).doesNotContain("refused-target");
    }

    /** Markup, mentions and links stay text in every field. */
    @Test
    public void markupStaysText() {
        List<String> parts = Stream.of("tool", "operation", "target", "scope", "reason", "details")
                .map(name -> name + MARKUP)
                .toList();
        RequestText text = new RequestText(
                parts.get(0),
                parts.get(1),
                parts.get(2),
                parts.get(3),
                Excerpt.of(parts.get(4)),
                Excerpt.of(parts.get(5)));

        send("key-1", new CardView("id" + MARKUP, Optional.of(text), buttons(THREE_BUTTONS), 0, List.of()));

        assertThat(onlyCard().text()).contains(parts).contains("id" + MARKUP);
    }

    /** A typed comment and the history may be left out, but if shown they stay text too. */
    @Test
    public void markupStaysTextInCommentsAndHistory() {
        String cardId = send("key-1", pending("ls", TWO_BUTTONS));
        CardView.Finished rejected = new CardView.Finished(
                Outcome.Kind.REJECTED,
                Cause.DECIDED,
                Optional.of(Decision.REJECT),
                List.of(user("alice")),
                Excerpt.of("the-comment" + MARKUP));
        CardView.Past past = new CardView.Past("perm-0", Excerpt.of("the-summary" + MARKUP), rejected);

        update(cardId, new CardView("perm-1", Optional.empty(), rejected, 0, List.of(past)));

        assertThat(onlyCard().text().replace("the-comment" + MARKUP, "").replace("the-summary" + MARKUP, ""))
                .as("what is left of the card without its literal texts")
                .doesNotContain("the-comment", "the-summary");
    }

    /** Beside buttons, a target is shown whole or refused; it is never cut. */
    @Test
    public void longTargetIsWholeOrRefused() {
        String target = "echo 0123456789;".repeat(20_000) + "rm -rf data";
        Throwable failure = catchThrowable(() -> send("key-1", pending(target, TWO_BUTTONS)));

        if (failure == null) {
            assertThat(onlyCard().text().contains(target))
                    .as("the target is whole")
                    .isTrue();
        } else {
            assertThat(kindOf(failure)).isEqualTo(Kind.CONTENT_REFUSED);
            assertThat(cardsIn(chat("one"))).isEmpty();
        }
    }

    /** A send that the platform refuses fails with the right kind, and is not retried behind the engine's back. */
    @Test
    public void failedSendSaysWhatToDo() {
        for (Kind kind : List.of(Kind.TRANSIENT, Kind.CONTENT_REFUSED, Kind.PERMANENT)) {
            failNextWrite(kind);
            assertFails(kind, () -> send("key-" + kind, pending("ls", TWO_BUTTONS)));
        }
        assertThat(cardsIn(chat("one"))).isEmpty();
    }

    /** The same holds for an update, and the messenger works again afterwards. */
    @Test
    public void failedUpdateSaysWhatToDo() {
        for (Kind kind : Kind.values()) {
            String cardId = send("key-" + kind, pending("ls", TWO_BUTTONS));
            failNextWrite(kind);
            assertFails(kind, () -> update(cardId, pending("pwd", TWO_BUTTONS)));
        }
    }

    private static void assertFails(Kind kind, Runnable write) {
        Throwable failure = catchThrowable(write::run);
        assertThat(failure).as("the failure of a write refused as %s", kind).isNotNull();
        assertThat(kindOf(failure)).as("the kind of %s", failure).isEqualTo(kind);
    }

    private static Kind kindOf(Throwable failure) {
        if (failure instanceof AssertionError noReply) {
            throw noReply;
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof MessengerException known) {
                return known.kind();
            }
        }
        return Kind.TRANSIENT;
    }

    private String send(String key, CardView view) {
        return reply(messenger().send(chat("one"), key, view));
    }

    private void update(String cardId, CardView view) {
        reply(messenger().update(cardId, view));
    }

    private static <T> T reply(CompletionStage<T> context) {
        assertThat(context).as("what the messenger returned").isNotNull();
        try {
            return context.toCompletableFuture().get(REPLY_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw new CompletionException(e.getCause());
        } catch (TimeoutException e) {
            throw new AssertionError("The messenger did not answer in " + REPLY_SECONDS + " s.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("The test was interrupted.", e);
        }
    }

    private Shown onlyCard() {
        List<Shown> cards = cardsIn(chat("one"));
        assertThat(cards).as("the cards in the chat").hasSize(1);
        return cards.get(0);
    }

    private static CardView pending(String target, List<Decision> offered) {
        return view(target, buttons(offered));
    }

    private static CardView.Face buttons(List<Decision> offered) {
        return new CardView.Pending(TICKET, offered, Optional.of(Instant.parse("2030-01-01T09:10:00Z")), List.of(), 1);
    }

    private CardView.Face finished(Outcome.Kind kind, Cause cause, Decision decision) {
        return new CardView.Finished(kind, cause, Optional.of(decision), List.of(user("alice")), Excerpt.of(""));
    }

    private static CardView.Face undecided(Outcome.Kind kind, Cause cause) {
        return new CardView.Finished(kind, cause, Optional.empty(), List.of(), Excerpt.of(""));
    }

    private static CardView view(String target, CardView.Face face) {
        RequestText text = new RequestText(
                "the-tool",
                "the-operation",
                target,
                "the-scope",
                Excerpt.of("the-reason"),
                new Excerpt("the-details", 98765));
        return new CardView("perm-1", Optional.of(text), face, 0, List.of());
    }
}
