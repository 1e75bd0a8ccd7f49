package io.github.approvalfsm.testkit.contract;

import static io.github.approvalfsm.testkit.contract.ContractViews.MARKUP;
import static io.github.approvalfsm.testkit.contract.ContractViews.TICKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.CardView.Task.State;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.MessengerContract.Feature;
import io.github.approvalfsm.testkit.MessengerContract.Gesture;
import io.github.approvalfsm.testkit.MessengerContract.Shown;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The messenger contract's checks of task cards. Each is skipped for a binding that has none. */
public final class TaskChecks {
    private final Binding binding;
    private final String chat;
    private final String alice;

    public TaskChecks(Binding binding) {
        assumeTrue(
                binding.messenger().extras().contains(Messenger.Extra.TASK_CARDS), "the messenger has no task cards");
        this.binding = binding;
        chat = binding.chat("one");
        alice = binding.user("alice");
    }

    public void staysTextAndNotifiesNobody() {
        CardView stopped = view(State.STOPPED, "the-progress" + MARKUP);
        assertThat(binding.send("key-1", stopped)).isEqualTo(binding.send("key-1", stopped));

        assertThat(onlyCard().text()).contains("the-origin" + MARKUP, "the-progress" + MARKUP, "4321", "8765");
        if (binding.features().contains(Feature.MENTIONS)) {
            assertThat(binding.notifiedIn(chat)).as("notified by a task card").isEmpty();
        }
    }

    public void holdsTheMostGrants() {
        String label = "the-grant" + MARKUP + "授".repeat(50);
        List<String> givers = List.of(alice, binding.user("bob"), binding.user("carol"), binding.user("dave"));
        var grant = new CardView.Grant(label, givers, Instant.EPOCH, Optional.empty(), 2468);
        var grants = new CardView.Grants(Collections.nCopies(Limits.GRANTS_PER_CONVERSATION, grant), 1357);

        binding.send(
                "key-1",
                CardView.of(
                        new CardView.Task(
                                State.WORKING,
                                Optional.of(TICKET),
                                Excerpt.of("进".repeat(200)),
                                1,
                                1,
                                List.of(),
                                grants),
                        "源".repeat(200)));

        assertThat(onlyCard().text()).contains(label, "2468");
        if (binding.features().contains(Feature.MENTIONS)) {
            assertThat(binding.notifiedIn(chat)).as("notified by a grant").isEmpty();
        }
    }

    public void stopComesBack() {
        String cardId = binding.send("key-1", view(State.WORKING, "the-progress"));
        assertThat(onlyCard().buttons()).as("the buttons that decide").isEmpty();

        Click click = binding.respond(chat, cardId, new Gesture("Stop", List.of(), ""), alice);

        assertThat(click.action()).isEqualTo(new Click.Stop());
        assertThat(click.ticket()).contains(TICKET);
        assertThat(click.cardId().orElse(cardId)).isEqualTo(cardId);
        assertThat(click.operator().ids()).contains(alice);
    }

    public void statesReadDifferently() {
        String cardId = binding.send("key-1", view(State.WORKING, "old-progress"));
        List<String> texts = new ArrayList<>();
        for (State state : State.values()) {
            binding.update(cardId, view(state, "new-progress"));
            texts.add(onlyCard().text());
        }
        assertThat(texts)
                .doesNotHaveDuplicates()
                .allMatch(text -> text.contains("new-progress") && !text.contains("old-"));

        binding.update(
                cardId,
                CardView.of(new CardView.Task(State.ENDED, Optional.empty(), Excerpt.of(""), 0, 0, List.of()), ""));
        assertThat(onlyCard().text()).as("the barest end").doesNotContain("progress", "Stop");
    }

    private Shown onlyCard() {
        List<Shown> cards = binding.taskCardsIn(chat);
        assertThat(cards).as("the task cards in the chat").hasSize(1);
        return cards.get(0);
    }

    private CardView view(State state, String progress) {
        Optional<String> ticket = Optional.of(TICKET).filter(open -> state == State.WORKING || state == State.WAITING);
        List<String> stoppedBy = state == State.STOPPED ? List.of(alice) : List.of();
        return CardView.of(
                new CardView.Task(state, ticket, Excerpt.of(progress), 4321, 8765, stoppedBy), "the-origin" + MARKUP);
    }
}
