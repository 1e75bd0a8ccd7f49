package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SeenCard;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class ClickScenarioTest extends Scenario {
    private static final Operator ALICE = Operator.of("alice");

    @RepeatedTest(REPEATS)
    void aLateClickNeverReachesTheGatewayNorResolvesTheNextRequest() {
        ApprovalRun run = open();
        run.ask(request("perm-stale-1"));
        var second = run.ask(request("perm-stale-2"));
        SeenCard stale = chat().awaitPending("perm-stale-1");
        try (Barrier held = kit.messenger().blockSend()) {
            run.decidedElsewhere("perm-stale-1", Decision.REJECT);
            held.awaitEntered();
            assertThat(stale.approve("alice").reason()).contains(ClickResult.Reason.ALREADY_DECIDED);
        }
        chat().awaitPending("perm-stale-2");
        assertThat(stale.approve("alice").reason()).contains(ClickResult.Reason.ALREADY_DECIDED);
        kit.settle();

        assertThat(heard()).isEmpty();
        assertThat(second).isNotDone();
        assertThat(chat().history())
                .filteredOn(card -> card.requestId().equals("perm-stale-2"))
                .isNotEmpty()
                .allMatch(SeenCard::hasButtons);
    }

    @RepeatedTest(REPEATS)
    void ofRacingAllowAndRejectOneWinsAndRepeatsMoveNothingBack() throws Exception {
        ApprovalRun run = open();
        var outcome = run.ask(request("1"));
        SeenCard card = chat().awaitPending("1");
        List<ClickResult> results;
        try (Barrier held = kit.gateway().block()) {
            results = race(() -> card.approve("alice"), () -> card.reject("bob"));
            held.awaitEntered();
            assertThat(card.reject("bob").reason()).contains(ClickResult.Reason.BEING_CONFIRMED);
            assertThat(run.stateOf("1")).contains(RequestState.RESOLVING);
        }
        boolean allowed = kit.await(outcome).isApproved();
        assertThat(List.of(card.reject("bob"), card.approve("alice"))).noneMatch(ClickResult::isAccepted);
        kit.settle();

        assertThat(results).extracting(ClickResult::isAccepted).containsExactly(allowed, !allowed);
        assertThat(heard()).containsExactly(allowed ? "1 ALLOW_ONCE" : "1 REJECT");
        assertThat(run.stateOf("1"))
                .contains(allowed ? RequestState.RESOLVED_APPROVED : RequestState.RESOLVED_REJECTED);
    }

    @Test
    void aClickWithoutATicketFindsItsRunByCardIdAndForgeriesChangeNothing() {
        ApprovalRun run = open();
        var outcome = run.ask(request("1"));
        kit.approvals().open("other", "other chat", Approvers.of("alice")).ask(request("1"));
        SeenCard card = chat().awaitPending("1");
        String otherCard = kit.chat("other chat").awaitPending("1").cardId();
        String ticket = card.ticket();
        String edited = ticket.substring(0, ticket.length() - 1) + (ticket.endsWith("A") ? "B" : "A");
        long version = run.snapshot().version();

        assertThat(List.of(
                        Click.of("forged", card.cardId(), ALICE, Decision.ALLOW_ONCE),
                        Click.of(edited, card.cardId(), ALICE, Decision.ALLOW_ONCE),
                        Click.of(ticket, otherCard, ALICE, Decision.ALLOW_ONCE),
                        Click.onCard("forged", "1", ALICE, Decision.ALLOW_ONCE),
                        Click.onCard(card.cardId(), "forged", ALICE, Decision.ALLOW_ONCE),
                        Click.of(ticket, card.cardId(), Operator.of("mallory"), Decision.ALLOW_ONCE)))
                .extracting(click -> kit.approvals().click(click).reason().orElseThrow())
                .containsExactly(
                        ClickResult.Reason.MALFORMED_TICKET,
                        ClickResult.Reason.UNKNOWN_REQUEST,
                        ClickResult.Reason.WRONG_CARD,
                        ClickResult.Reason.UNKNOWN_RUN,
                        ClickResult.Reason.UNKNOWN_REQUEST,
                        ClickResult.Reason.NOT_APPROVER);
        assertThat(run.snapshot().version()).isEqualTo(version);
        assertThat(heard()).isEmpty();

        kit.approvals().click(Click.onCard(card.cardId(), "1", ALICE, Decision.ALLOW_ONCE));
        assertThat(kit.await(outcome).isApproved()).isTrue();
        assertThat(kit.gateway().calls()).extracting(Resolution::runKey).containsExactly("run");
    }

    @RepeatedTest(REPEATS)
    void removingAnApproverRacesWithTheirClick() throws Exception {
        ApprovalRun run = open();
        run.ask(request("1"));
        SeenCard card = chat().awaitPending("1");

        List<Boolean> seen = race(() -> card.approve("alice").isAccepted(), () -> {
            run.setApprovers(Approvers.of("bob"));
            return run.stateOf("1").orElseThrow() != RequestState.DISPLAYING_PENDING;
        });
        kit.settle();

        assertThat(seen.get(0))
                .as("the click counted exactly if it had before setApprovers returned")
                .isEqualTo(seen.get(1));
        assertThat(heard()).hasSize(seen.get(0) ? 1 : 0);
        assertThat(card.approve("alice").isAccepted()).isFalse();
    }

    @RepeatedTest(REPEATS)
    void aDoubleTapOnAllowDoesNotDecideTheNextRequest() {
        ApprovalRun run = open();
        run.ask(request("1"));
        var next = run.ask(request("2"));
        SeenCard first = chat().awaitPending("1");
        first.approve("alice");
        assertThat(chat().card().approve("alice").isAccepted()).isFalse();

        // A slow phone still shows the first request; the next card lands between the two taps.
        try (Barrier held = kit.messenger().blockSend()) {
            held.awaitEntered();
            first.approve("alice");
        }
        assertThat(chat().awaitPending("2").approve("alice").reason()).contains(ClickResult.Reason.TOO_SOON);

        kit.settle();
        assertThat(next).isNotDone();
        assertThat(heard()).containsExactly("1 ALLOW_ONCE");
    }
}
