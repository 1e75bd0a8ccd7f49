package io.github.approvalfsm.grants;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.CardLayout;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Element;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Rita has a bot restart things, and Alice and Bob may allow that. */
abstract class GrantStory {
    static final Duration HALF_AN_HOUR = Duration.ofMinutes(30);
    static final Approvers EITHER = Approvers.of("alice", "bob");

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private int names;

    ChatMessage.Builder message(String sender) {
        return ChatMessage.builder(
                "m" + names++, "ops", Operator.of(sender), kit.scheduler().now());
    }

    ApprovalRun task(String requester, String thread, Approvers approvers) {
        ChatMessage task = message(requester)
                .inThread(thread)
                .addressingBot()
                .text("restart the web servers")
                .build();
        kit.deliver(task);
        return kit.approvals().open(task, approvers);
    }

    ApprovalRun task() {
        return task("rita", "incident", EITHER);
    }

    ApprovalRun taskWithCardsIn(String chat) {
        ApprovalRun underMessage = task();
        underMessage.close();
        return kit.approvals().open(underMessage.id().key(), chat, Approvers.anyone(), underMessage.origin());
    }

    ApprovalRequest.Builder restart() {
        return ApprovalRequest.builder("restart").id("r" + names++).grantScope("web servers", HALF_AN_HOUR);
    }

    /** Returns the request's card, once a click on it can no longer be taken for a double tap. */
    SeenCard show(ApprovalRun run, ApprovalRequest.Builder builder) {
        ApprovalRequest request = builder.build();
        assertThat(run.ask(request)).isNotDone();
        kit.advance(Duration.ofSeconds(2));
        return kit.chat("ops").awaitPending(request.id());
    }

    SeenCard give(ApprovalRun run) {
        SeenCard card = show(run, restart());
        assertThat(card.allowForAWhile("alice").isAccepted()).isTrue();
        return card;
    }

    void giveAndClose(ApprovalRun run) {
        give(run);
        run.close();
    }

    boolean isCovered(ApprovalRun run, ApprovalRequest.Builder request) {
        CompletableFuture<Outcome> outcome = run.ask(request.build());
        // This withdraws a request that would wait for a card.
        return !outcome.cancel(false) && outcome.join().cause() == Cause.GRANTED;
    }

    boolean isCovered(ApprovalRun run) {
        return isCovered(run, restart());
    }

    List<Cause> endings() {
        kit.settle();
        return kit.events(AuditEvent.GrantEnded.class).stream()
                .map(AuditEvent.GrantEnded::cause)
                .toList();
    }

    /** Returns the notes and the buttons' labels that the card has by now. */
    List<String> wordsOn(SeenCard card) {
        kit.settle();
        return CardLayout.of(card.now().view(), Wording.in(Locale.ENGLISH), ZoneOffset.UTC).elements().stream()
                .flatMap(element -> element instanceof Element.Buttons row
                        ? row.buttons().stream().map(Element.Button::label)
                        : element instanceof Element.Note note ? Stream.of(note.text()) : Stream.empty())
                .map(words -> words.in(Locale.ENGLISH))
                .toList();
    }
}
