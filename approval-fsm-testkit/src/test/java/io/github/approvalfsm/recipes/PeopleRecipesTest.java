package io.github.approvalfsm.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SeenCard;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's recipes for a stop, a team that changes, what waits for a person, and a crash. */
class PeopleRecipesTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @Test
    void stop() {
        Origin origin = Origin.of("Release").requestedBy(Operator.of("rita"));
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice"), origin);
        var outcome = run.ask(request("1"));
        kit.chat("chat").awaitPending();

        kit.chat("chat").say("rita", "stop");

        kit.assertThat(kit.await(outcome)).hasCause(Cause.STOPPED).wasDecidedBy("rita");
        assertThat(run.isOpen()).isFalse();
    }

    @Test
    void teamChanges() {
        Team sre = Team.of("alice");
        var outcome = kit.approvals().open("r", "chat", Approvers.from(sre)).ask(request("1"));
        SeenCard card = kit.chat("chat").awaitPending();

        sre.replace(List.of("bob"));

        assertThat(card.approve("alice").isAccepted()).isFalse();
        card.approve("bob");
        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("bob");
    }

    @Test
    void whatWaits() {
        kit.approvals()
                .open("r", "chat", Approvers.of("alice", "bob").requiring(2))
                .ask(request("1"));
        kit.chat("chat").awaitPending().approve("alice");

        assertThat(kit.approvals().waitingFor(Operator.of("alice"))).isEmpty();
        assertThat(kit.approvals().waitingFor(Operator.of("bob"))).hasSize(1);
    }

    @Test
    void crash() {
        kit.approvals().open("r", "chat", Approvers.of("alice")).ask(request("1"));
        kit.awaitEvent(AuditEvent.CardPosted.class);
        var trail = kit.events().stream().map(AuditEvent::toMap);

        Approvals restarted = kit.newEngine(); // it knows nothing of the first engine
        LeftCard.in(trail).forEach(card -> kit.await(restarted.endLeftCard(card)));

        kit.assertThat(kit.chat("chat").card()).hasNoButtons().shows("deploy");
    }

    private static ApprovalRequest request(String id) {
        return ApprovalRequest.builder("deploy").id(id).build();
    }
}
