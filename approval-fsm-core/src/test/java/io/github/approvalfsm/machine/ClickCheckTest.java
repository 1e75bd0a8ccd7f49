package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.Submission;
import io.github.approvalfsm.machine.requests.Ticket;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Gateway;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ClickCheckTest {
    private final Driver run = Driver.remote();

    private ClickResult click(String ticket, String cardId) {
        return run.press(new Submission(
                Ticket.parse(ticket), null, cardId, Operator.of("alice"), Decision.ALLOW_ONCE, Comment.NONE, null));
    }

    private ClickResult clickOnCard(String cardId) {
        return run.press(
                new Submission(null, "1", cardId, Operator.of("alice"), Decision.ALLOW_ONCE, Comment.NONE, null));
    }

    private void assertRefused(Supplier<ClickResult> press, ClickResult.Reason reason) {
        long version = run.snapshot().version();
        int calls = run.calls.size();
        assertThat(press.get().reason()).contains(reason);
        assertThat(run.snapshot().version()).isEqualTo(version);
        assertThat(run.calls).hasSize(calls);
        assertThat(run.audit)
                .last()
                .isInstanceOfSatisfying(
                        AuditEvent.ClickRefused.class,
                        event -> assertThat(event.reason()).isEqualTo(reason));
    }

    @Test
    void eachCheckHasItsOwnReason() {
        String ticket = run.show("1", "2").buttons().ticket();
        assertRefused(() -> click(ticket, "card-9"), ClickResult.Reason.WRONG_CARD);
        assertRefused(() -> run.allow("9", "alice"), ClickResult.Reason.UNKNOWN_REQUEST);
        assertRefused(() -> run.allow("1", "mallory"), ClickResult.Reason.NOT_APPROVER);
        assertRefused(() -> run.allowForRun("1", "alice"), ClickResult.Reason.NOT_OFFERED);
        assertRefused(() -> run.allow("2", "alice"), ClickResult.Reason.QUEUED);
        assertRefused(() -> run.allow("1", "alice"), ClickResult.Reason.TOO_SOON);
        run.advance(1_000);
        assertThat(click(ticket, Driver.CARD).progress()).contains(ClickResult.Progress.CONFIRMING);
        assertRefused(() -> run.reject("1", "bob"), ClickResult.Reason.BEING_CONFIRMED);
        run.reply(Gateway.Reply.ACCEPTED);
        assertRefused(() -> click(ticket, Driver.CARD), ClickResult.Reason.ALREADY_DECIDED);
        assertRefused(() -> run.allow("2", "alice"), ClickResult.Reason.NOT_SHOWN_YET);
        run.cancel("2");
        assertRefused(() -> run.allow("2", "alice"), ClickResult.Reason.WITHDRAWN);
        run.ask("3").close();
        assertRefused(() -> run.allow("3", "alice"), ClickResult.Reason.RUN_ENDED);
        assertRefused(() -> click(ticket, Driver.CARD), ClickResult.Reason.ALREADY_DECIDED);
        assertThat(click(ticket, Driver.CARD).ending()).contains(Outcome.Kind.APPROVED);
    }

    @Test
    void theAuditTrailNamesOnlyARequestThatTheRunKnows() {
        run.show("1").allow("1", "mallory");
        run.allow("made up", "alice");
        assertThat(run.events(AuditEvent.ClickRefused.class))
                .extracting(AuditEvent.ClickRefused::requestId)
                .containsExactly(Optional.of("1"), Optional.empty());
    }

    @Test
    void aTicketMayArriveBeforeTheSendsReplyButAClickWithoutOneMayNot() {
        run.ask("1");
        assertRefused(() -> clickOnCard(Driver.CARD), ClickResult.Reason.WRONG_CARD);
        assertThat(click(run.buttons().ticket(), Driver.CARD).isAccepted()).isTrue();
    }

    @Test
    void aClickWithoutATicketCountsOnTheRunsCard() {
        run.show("1");
        assertThat(clickOnCard(Driver.CARD).isAccepted()).isTrue();
    }

    @Test
    void noEditOfOneCharacterGivesATicketForAnyRequest() {
        String ticket = run.show("1", "2", "3").buttons().ticket();
        assertThat(ticket).matches("[A-Za-z0-9_-]{1,48}");
        for (int at = 0; at < ticket.length(); at++) {
            for (char c : "ABCDZ9_-".toCharArray()) {
                String edited = ticket.substring(0, at) + c + ticket.substring(at + 1);
                if (!edited.equals(ticket)) {
                    assertRefused(() -> click(edited, null), ClickResult.Reason.UNKNOWN_REQUEST);
                }
            }
        }
    }

    @Test
    void textThatIsNotShapedLikeATicketIsNotParsed() {
        String ticket = run.show("1").buttons().ticket();
        String start = ticket.substring(1);
        assertThat(List.of("", start, ticket + "A", start + "=", " " + start, start + "\u0080", start + "票"))
                .allSatisfy(text -> assertThat(Ticket.parse(text)).isNull());
        assertThat(Ticket.parse(ticket).text()).isEqualTo(ticket);
    }

    @Test
    void anyOfAnOperatorsIdsMayMatchButABlankOneNever() {
        run.show("1").setApprovers(Approvers.anyone());
        assertRefused(() -> run.allow("1", " ", ""), ClickResult.Reason.NOT_APPROVER);
        run.setApprovers(Approvers.of("on_carol"));
        assertRefused(() -> run.allow("1", "alice"), ClickResult.Reason.NOT_APPROVER);
        assertThat(run.allow("1", "ou_carol", "on_carol").isAccepted()).isTrue();
        assertThat(run.events(AuditEvent.ApproversChanged.class)).hasSize(2);
    }

    @Test
    void aLateTapOnTheLastRequestBlocksTheNextForExactlyOneSecond() {
        run.show("1", "2").cancel("1");
        run.settle().allow("1", "bob");
        run.advance(500);
        assertRefused(() -> run.allow("2", "alice"), ClickResult.Reason.TOO_SOON);
        run.advance(499);
        assertRefused(() -> run.allow("2", "alice"), ClickResult.Reason.TOO_SOON);
        assertThat(run.advance(1).allow("2", "alice").isAccepted()).isTrue();
    }

    @Test
    void theTapOfAnyoneWhoMayDecideEitherRequestCounts() {
        run.ask(Driver.request("1").approvers(Approvers.of("carol")));
        run.ask(Driver.request("2").approvers(Approvers.of("dave")));
        run.settle().decidedElsewhere("1", Decision.REJECT);
        for (String tapper : List.of("alice", "carol", "dave")) {
            run.settle().allow("1", tapper);
            assertRefused(() -> run.allow("2", "dave"), ClickResult.Reason.TOO_SOON);
        }
    }

    @Test
    void aStrangerOrAnotherCardCannotHoldUpAnApprover() {
        String first = run.show("1", "2").buttons().ticket();
        run.cancel("1");
        run.settle().allow("1", "mallory");
        click(first, "card-9");
        assertThat(run.allow("2", "alice").isAccepted()).isTrue();
    }
}
