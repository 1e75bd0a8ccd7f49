package io.github.approvalfsm.testkit.contract;

import static io.github.approvalfsm.testkit.contract.ContractCalls.assertFails;
import static io.github.approvalfsm.testkit.contract.ContractCalls.kindOf;
import static io.github.approvalfsm.testkit.contract.ContractViews.MARKUP;
import static io.github.approvalfsm.testkit.contract.ContractViews.THREE_BUTTONS;
import static io.github.approvalfsm.testkit.contract.ContractViews.TICKET;
import static io.github.approvalfsm.testkit.contract.ContractViews.TWO_BUTTONS;
import static io.github.approvalfsm.testkit.contract.ContractViews.buttons;
import static io.github.approvalfsm.testkit.contract.ContractViews.pending;
import static io.github.approvalfsm.testkit.contract.ContractViews.undecided;
import static io.github.approvalfsm.testkit.contract.ContractViews.view;
import static io.github.approvalfsm.testkit.contract.ContractViews.withParts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.MessengerContract.Shown;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The messenger contract's checks of what every binding must do. */
public final class CardChecks {
    private final Binding binding;

    public CardChecks(Binding binding) {
        this.binding = binding;
    }

    public void sendShowsTheWholeRequest() {
        binding.messenger().checkChat(binding.chat("one"));
        String cardId = binding.send("key-1", pending("git push origin 主分支", THREE_BUTTONS));

        assertThat(binding.onlyCard().cardId()).isEqualTo(cardId);
        assertThat(binding.onlyCard().text())
                .contains("perm-1", "the-tool", "the-operation", "git push origin 主分支", "the-scope", "the-reason");
    }

    public void shortenedTextKeepsItsMark() {
        binding.send("key-1", pending("ls", TWO_BUTTONS));

        assertThat(binding.onlyCard().text()).contains("the-details", "98765");
    }

    public void buttonsAreThoseOffered() {
        String cardId = binding.send("key-1", pending("ls", TWO_BUTTONS));
        assertThat(binding.onlyCard().buttons()).hasSameElementsAs(TWO_BUTTONS);

        binding.update(cardId, pending("ls", THREE_BUTTONS));
        assertThat(binding.onlyCard().buttons()).hasSameElementsAs(THREE_BUTTONS);
    }

    public void eachButtonCarriesTheTicketAndItsDecision() {
        String cardId = binding.send("key-1", pending("ls", THREE_BUTTONS));

        for (Decision decision : THREE_BUTTONS) {
            Click click = binding.press(binding.chat("one"), cardId, decision, binding.user("alice"));
            assertThat(click.ticket()).contains(TICKET);
            assertThat(click.action()).isEqualTo(decision);
            assertThat(click.operator().ids()).contains(binding.user("alice"));
            assertThat(click.cardId().orElse(cardId)).isEqualTo(cardId);
        }
    }

    public void repeatedKeyPostsNothing() {
        String longestKey = "kZ9_-".repeat(10);
        String first = binding.send(longestKey, pending("ls", TWO_BUTTONS));

        assertThat(binding.send(longestKey, pending("pwd", TWO_BUTTONS))).isEqualTo(first);
        assertThat(binding.cardsIn(binding.chat("one"))).hasSize(1);
    }

    public void cardIdsAreUniqueAcrossChats() {
        List<CompletionStage<String>> sends = IntStream.range(0, 4)
                .mapToObj(i ->
                        binding.messenger().send(binding.chat("chat" + i % 2), "key-" + i, pending("ls", TWO_BUTTONS)))
                .toList();

        assertThat(sends.stream().map(ContractCalls::resultOf).toList()).doesNotHaveDuplicates();
        assertThat(binding.cardsIn(binding.chat("chat0"))).hasSize(2);
        assertThat(binding.cardsIn(binding.chat("chat1"))).hasSize(2);
    }

    public void updateReplacesTheWholeCard() {
        String cardId = binding.send("key-1", pending("old-target", TWO_BUTTONS));
        binding.send("key-2", pending("other-target", TWO_BUTTONS));

        binding.update(
                cardId,
                view(
                        "new-target",
                        new CardView.Pending("next", TWO_BUTTONS, Optional.empty(), List.of(), 1, List.of(), false)));

        List<Shown> cards = binding.cardsIn(binding.chat("one"));
        assertThat(cards).hasSize(2);
        assertThat(cards.get(0).text()).contains("new-target").doesNotContain("old-target");
        assertThat(cards.get(1).text()).contains("other-target");
        assertThat(binding.press(binding.chat("one"), cardId, Decision.REJECT, binding.user("alice"))
                        .ticket())
                .contains("next");
    }

    public void otherFacesHaveNoButtons() {
        String cardId = binding.send("key-1", pending("ls", TWO_BUTTONS));
        binding.update(cardId, view("ls", finished(Outcome.Kind.APPROVED, Cause.DECIDED, Decision.ALLOW_ONCE)));
        Shown approved = binding.onlyCard();
        assertThat(approved.buttons()).isEmpty();

        for (CardView.Face face : List.of(
                new CardView.Confirming(Decision.ALLOW_ONCE, List.of(binding.user("alice"))),
                finished(Outcome.Kind.UNCONFIRMED, Cause.GATEWAY_SILENT, Decision.ALLOW_ONCE),
                finished(Outcome.Kind.REJECTED, Cause.DECIDED, Decision.REJECT),
                undecided(Outcome.Kind.EXPIRED, Cause.EXPIRED),
                undecided(Outcome.Kind.CANCELLED, Cause.CANCELLED),
                undecided(Outcome.Kind.RUN_ENDED, Cause.RUN_ENDED))) {
            binding.update(cardId, view("ls", face));
            assertThat(binding.onlyCard().buttons()).as("buttons on %s", face).isEmpty();
            assertThat(binding.onlyCard().text()).as("text of %s", face).isNotEqualTo(approved.text());
        }
    }

    public void faceWithoutTextCanBeWritten() {
        String cardId = binding.send("key-1", pending("refused-target", TWO_BUTTONS));
        CardView.Face face = undecided(Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE);

        binding.update(cardId, new CardView("", Optional.empty(), face, 0, "", ""));

        assertThat(binding.onlyCard().buttons()).isEmpty();
        assertThat(binding.onlyCard().text()).doesNotContain("refused-target");
    }

    public void markupStaysText() {
        List<String> parts = Stream.of("tool", "operation", "target", "scope", "reason", "details")
                .map(name -> name + MARKUP)
                .toList();
        RequestText text = RequestText.of(
                parts.get(0),
                parts.get(1),
                List.of(RequestPart.of("", parts.get(2))),
                parts.get(3),
                Excerpt.of(parts.get(4)),
                Excerpt.of(parts.get(5)));

        binding.send("key-1", new CardView("id" + MARKUP, Optional.of(text), buttons(THREE_BUTTONS), 0, "", ""));

        assertThat(binding.onlyCard().text()).contains(parts).contains("id" + MARKUP);
    }

    public void markupStaysTextInComments() {
        String cardId = binding.send("key-1", pending("ls", TWO_BUTTONS));
        CardView.Finished rejected = new CardView.Finished(
                Outcome.Kind.REJECTED,
                Cause.DECIDED,
                Optional.of(Decision.REJECT),
                List.of(binding.user("alice")),
                Excerpt.of("the-comment" + MARKUP),
                Optional.empty());

        binding.update(cardId, new CardView("perm-1", Optional.empty(), rejected, 0, "", ""));

        assertThat(binding.onlyCard().text().replace("the-comment" + MARKUP, ""))
                .as("what is left of the card without its literal texts")
                .doesNotContain("the-comment");
    }

    public void longTargetIsWholeOrRefused() {
        String target = "echo 0123456789;".repeat(20_000) + "rm -rf data";
        Throwable failure = catchThrowable(() -> binding.send("key-1", pending(target, TWO_BUTTONS)));

        if (failure == null) {
            assertThat(binding.onlyCard().text().contains(target))
                    .as("the target is whole")
                    .isTrue();
        } else {
            assertThat(kindOf(failure)).isEqualTo(Kind.CONTENT_REFUSED);
            assertThat(binding.cardsIn(binding.chat("one"))).isEmpty();
        }
    }

    public void failedSendSaysWhatToDo() {
        for (Kind kind : List.of(Kind.TRANSIENT, Kind.CONTENT_REFUSED, Kind.PERMANENT)) {
            binding.failNextWrite(kind);
            assertFails(kind, () -> binding.send("key-" + kind, pending("ls", TWO_BUTTONS)));
        }
        assertThat(binding.cardsIn(binding.chat("one"))).isEmpty();
    }

    public void failedUpdateSaysWhatToDo() {
        for (Kind kind : Kind.values()) {
            String cardId = binding.send("key-" + kind, pending("ls", TWO_BUTTONS));
            binding.failNextWrite(kind);
            assertFails(kind, () -> binding.update(cardId, pending("pwd", TWO_BUTTONS)));
        }
    }

    public void argumentsAreShownWhole() {
        List<String> lines = IntStream.range(0, 60)
                .mapToObj(i -> "\tline " + i + " ```" + MARKUP)
                .toList();
        RequestText text = withParts(
                RequestPart.of("the-path" + MARKUP, "主/V7.sql" + MARKUP),
                RequestPart.of("the-content", String.join("\n", lines)));

        binding.send("key-1", view(text, buttons(TWO_BUTTONS)));

        assertThat(binding.onlyCard().text())
                .containsSubsequence("the-path" + MARKUP, "主/V7.sql" + MARKUP, "the-content")
                .containsSubsequence(lines.stream().map(String::strip).toList());
    }

    private CardView.Face finished(Outcome.Kind kind, Cause cause, Decision decision) {
        return ContractViews.decided(kind, cause, decision, binding.user("alice"));
    }
}
