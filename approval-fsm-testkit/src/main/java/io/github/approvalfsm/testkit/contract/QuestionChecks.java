package io.github.approvalfsm.testkit.contract;

import static io.github.approvalfsm.testkit.contract.ContractViews.MARKUP;
import static io.github.approvalfsm.testkit.contract.ContractViews.TICKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.MessengerContract.Feature;
import io.github.approvalfsm.testkit.MessengerContract.Gesture;
import java.util.List;
import java.util.Optional;

/** The messenger contract's checks of questions. Each is skipped for a binding that shows none. */
public final class QuestionChecks {
    private static final RequestText TEXT = ContractViews.withParts(RequestPart.of("", "Which region?" + MARKUP));
    private static final List<Question.Option> OPTIONS = List.of(
            new Question.Option("East", ""),
            new Question.Option("West", "Cheaper" + MARKUP),
            new Question.Option("<!channel>", ""));
    private static final CardView.Face WAITING = ContractViews.buttons(List.of());

    private final Binding binding;
    private final String chat;
    private final String alice;

    public QuestionChecks(Binding binding) {
        assumeTrue(binding.messenger().showsQuestions(), "the messenger shows no questions");
        this.binding = binding;
        chat = binding.chat("one");
        alice = binding.user("alice");
    }

    public void questionIsNoApproval() {
        binding.send("key-1", view(WAITING, false));

        assertThat(binding.onlyCard().text()).contains("Which region?" + MARKUP, "Cheaper" + MARKUP);
        assertThat(binding.onlyCard().buttons()).as("the buttons that decide").isEmpty();
        if (binding.features().contains(Feature.MENTIONS)) {
            assertThat(binding.notifiedIn(chat))
                    .as("notified by a question's text")
                    .isEmpty();
        }
    }

    public void eachResponseComesBack() {
        String one = binding.send("key-1", view(WAITING, false));
        String several = binding.send("key-2", view(WAITING, true));

        check(one, new Gesture("2. West", List.of(), ""), new Click.Response(List.of(2), false));
        check(one, new Gesture("Send answer", List.of(), "同意" + MARKUP), new Click.Response(List.of(), false));
        check(one, new Gesture("Decline to answer", List.of(), ""), new Click.Response(List.of(), true));
        check(
                several,
                new Gesture("Send answer", List.of("1. East", "3. <!channel>"), "both"),
                new Click.Response(List.of(1, 3), false));
    }

    public void finishedQuestionShowsItsAnswer() {
        String cardId = binding.send("key-1", view(WAITING, false));
        Excerpt words = Excerpt.of("the-words" + MARKUP);
        CardView.Face answered =
                new CardView.Closed(Answer.Kind.ANSWERED, Cause.DECIDED, List.of(alice), List.of(2), words);

        binding.update(cardId, view(answered, false));

        assertThat(binding.onlyCard().text()).contains("Which region?", "West", words.kept());
    }

    private void check(String cardId, Gesture gesture, Click.Response expected) {
        Click click = binding.respond(chat, cardId, gesture, alice);

        assertThat(click.action()).as("the response for %s", gesture).isEqualTo(expected);
        assertThat(click.comment()).isEqualTo(gesture.words());
        assertThat(click.ticket()).contains(TICKET);
        assertThat(click.operator().ids()).contains(alice);
    }

    private static CardView view(CardView.Face face, boolean takesSeveral) {
        CardView.Asking asking = new CardView.Asking(OPTIONS, takesSeveral, true);
        return new CardView("ask-1", "", Optional.of(TEXT), face, 0, "", "", Optional.of(asking));
    }
}
