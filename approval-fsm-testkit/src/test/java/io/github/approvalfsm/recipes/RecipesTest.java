package io.github.approvalfsm.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.FakeMessenger;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's recipes for races and faults. They use the public API alone, so they also run outside this build. */
class RecipesTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @Test
    void approvedRequestMayRun() {
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice"));
        var outcome =
                run.ask(ApprovalRequest.builder("bash").target("rm -rf build").build());

        SeenCard card = kit.chat("chat").awaitPending();
        kit.assertThat(card).shows("rm -rf build");
        kit.assertThat(card.approve("bob")).isRefused(ClickResult.Reason.NOT_APPROVER);
        card.approve("alice");

        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("alice");
    }

    @Test
    void staleUpdateIsDropped() {
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice"));
        var first = run.ask(request("1"));
        SeenCard seen = kit.chat("chat").awaitPending("1"); // immutable: what a person saw then
        try (Barrier held = kit.messenger().blockUpdatePending()) {
            run.ask(request("2"));
            held.awaitEntered();
            run.ask(request("3"));
        } // released: the old write lands now
        kit.settle();
        assertThat(kit.approvals().stats().staleResults()).isEqualTo(1);
        assertThat(kit.chat("chat").card().waiting()).isEqualTo(2);
        seen.approve("alice");
        assertThat(kit.await(first).isApproved()).isTrue();
    }

    @Test
    void hookActsInTheMiddleOfAWrite() {
        ApprovalRun run = open();
        run.ask(request("1"));
        kit.messenger().afterUpdateResolved(view -> run.ask(request("2"))).once();
        kit.chat("chat").awaitPending("1").reject("alice", "not now");

        kit.chat("chat").awaitPending("2");
        kit.assertThat(run).hasActive("2").hasState("1", RequestState.RESOLVED_REJECTED);
    }

    @Test
    void expiry() {
        var outcome = open().ask(request("1"));
        SeenCard card = kit.chat("chat").awaitPending("1");

        kit.advance(Duration.ofMinutes(10));
        kit.assertThat(kit.await(outcome)).isExpired();
        kit.assertThat(card.approve("alice")).isRefused(ClickResult.Reason.EXPIRED);
    }

    @Test
    void gatewayOutage() {
        kit.withGateway();
        var outcome = open().ask(request("1"));

        kit.gateway().down();
        kit.chat("chat").awaitPending("1").approve("alice");
        kit.settle();
        kit.assertThat(kit.chat("chat").card()).isConfirming("1");

        kit.gateway().up();
        kit.assertThat(kit.await(outcome)).isApproved();
        assertThat(kit.gateway().applied()).hasSize(1);
    }

    @Test
    void lostReply() {
        kit.messenger().loseNextReply();
        open().ask(request("1"));
        kit.settle();
        assertThat(kit.chat("chat").cards()).hasSize(1);
        assertThat(kit.messenger().calls())
                .filteredOn(FakeMessenger.Send.class::isInstance)
                .hasSize(2);
    }

    @Test
    void lateWrite() {
        ApprovalRun run = open();
        run.ask(request("1"));

        kit.messenger().landNextLate(Duration.ofSeconds(15));
        run.ask(request("2"));
        kit.advance(Duration.ofSeconds(12)); // the write times out, and a retry overtakes it
        run.close();
        kit.advance(Duration.ofSeconds(4)); // it lands, and brings the buttons back
        kit.assertThat(kit.chat("chat").card()).isPending("1");
        kit.settle();
        kit.assertThat(kit.chat("chat").card()).hasNoButtons();
    }

    @Test
    void recall() {
        ApprovalRun run = open();
        run.ask(request("1"));

        SeenCard first = kit.chat("chat").awaitPending("1");
        first.recall();
        run.ask(request("2")); // the next write finds the card gone
        assertThat(kit.chat("chat").awaitPending("1").cardId()).isNotEqualTo(first.cardId());
    }

    @Test
    void botIsNotInTheChat() {
        kit.messenger().failNext(Kind.PERMANENT);
        kit.assertThat(kit.await(open().ask(request("1")))).hasKind(Outcome.Kind.UNDELIVERABLE);
    }

    private ApprovalRun open() {
        return kit.approvals().open("r", "chat", Approvers.of("alice"));
    }

    private static ApprovalRequest request(String id) {
        return ApprovalRequest.builder("bash").id(id).target("make " + id).build();
    }
}
