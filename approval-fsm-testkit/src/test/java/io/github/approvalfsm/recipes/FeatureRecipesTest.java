package io.github.approvalfsm.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.Notification;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's recipes for who is told, what they read, and what the platform takes. */
class FeatureRecipesTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @Test
    void mention() {
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice", "bob"));
        run.ask(request("1"));
        run.ask(request("2"));

        SeenCard card = kit.chat("chat").awaitPending("1");
        kit.assertThat(card).mentions("alice", "bob");
        card.approve("alice");
        kit.chat("chat").awaitPending("2"); // alice has just clicked, so this mentions only her

        assertThat(kit.notificationsOf("bob"))
                .extracting(Notification::requestId)
                .containsExactly("1");
    }

    @Test
    void question() {
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.of("alice"));
        var answer = run.askQuestion(Question.builder("Which region?")
                .option("East")
                .option("West", "Cheaper, but slower")
                .build());

        kit.chat("chat").awaitPending().choose("alice", "West");

        assertThat(kit.await(answer).choices()).containsExactly("West");
    }

    @Test
    void reminder() {
        ApprovalRun run =
                kit.approvals().open("r", "chat", Approvers.of("alice", "bob").requiring(2));
        run.ask(request("1"));
        SeenCard card = kit.chat("chat").awaitPending("1");
        card.approve("alice");

        kit.advance(Duration.ofMinutes(3));

        Notification reminder = kit.chat("chat").notifications().get(1);
        assertThat(reminder.mentions()).containsExactly("bob");
        assertThat(reminder.at()).isEqualTo(card.shownAt().plusSeconds(180));
    }

    @Test
    void approverWalksAway() {
        ApprovalRun run = open();
        run.ask(request("1"));
        kit.chat("chat").awaitPending("1").approve("alice");

        kit.advance(Duration.ofMinutes(1)); // the tool runs, and alice leaves
        run.ask(request("2"));

        kit.assertThat(kit.chat("chat").awaitPending("2")).mentions("alice");
        assertThat(kit.notificationsOf("alice"))
                .extracting(Notification::requestId)
                .containsExactly("1", "2");
    }

    @Test
    void copy() {
        var outcome = open().ask(ApprovalRequest.builder("deploy")
                .id("1")
                .alsoIn("direct")
                .build());
        SeenCard inGroup = kit.chat("chat").awaitPending("1");

        kit.chat("direct").awaitPending("1").approve("alice");
        kit.settle();

        kit.assertThat(kit.await(outcome)).isApproved();
        kit.assertThat(inGroup.now()).isFinished("1", Outcome.Kind.APPROVED);
    }

    @Test
    void escalation() {
        var request = ApprovalRequest.builder("deploy")
                .escalateAfter(Duration.ofMinutes(5), Approvers.of("carol"), "on-call")
                .build();
        var outcome = open().ask(request);
        kit.assertThat(kit.chat("chat").awaitPending().approve("carol")).isRefused(ClickResult.Reason.NOT_APPROVER);

        kit.advance(Duration.ofMinutes(5));
        kit.chat("on-call").awaitPending().approve("carol");

        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("carol");
    }

    @Test
    void origin() {
        Origin origin = Origin.of("Release 1.4").requestedBy(Operator.of("dave"));
        kit.approvals().open("r", "chat", Approvers.of("alice"), origin).ask(request("1"));

        kit.assertThat(kit.chat("chat").awaitPending()).hasOrigin("Release 1.4", "dave");
        assertThat(kit.notificationsOf("dave")).isEmpty();
    }

    @Test
    void exceptRequester() {
        Origin origin = Origin.of("Release 1.4").requestedBy(Operator.of("dave"));
        ApprovalRun run = kit.approvals().open("r", "chat", Approvers.anyone().exceptRequester(), origin);
        var outcome = run.ask(request("1"));

        SeenCard card = kit.chat("chat").awaitPending();
        kit.assertThat(card.approve("dave")).isRefused(ClickResult.Reason.REQUESTER);
        card.approve("alice");

        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("alice");
    }

    @Test
    void report() {
        ApprovalRun run = open();
        run.ask(request("1"));
        kit.chat("chat").awaitPending("1").approve("alice");

        run.report("1", Execution.failed("exit code 2"));
        kit.settle();

        kit.assertThat(kit.chat("chat").card("1"))
                .hasReport("1", Execution.Status.FAILED)
                .shows("exit code 2");
    }

    @Test
    void reply() {
        var posted = kit.approvals().reply("chat", "message-7", "Nothing waits for you.");

        assertThat(kit.await(posted)).isTrue();
        assertThat(kit.messenger().repliesTo("message-7")).containsExactly("Nothing waits for you.");
    }

    @Test
    void arguments() {
        var request = ApprovalRequest.builder("write_file")
                .argument("path", "db/V7.sql")
                .argument("content", "BEGIN;\nDROP TABLE old;\nCOMMIT;")
                .argument("password", "c0rrect-h0rse-9")
                .build();
        open().ask(request);

        kit.assertThat(kit.chat("chat").awaitPending())
                .hasArgument("content", "BEGIN;\nDROP TABLE old;\nCOMMIT;")
                .doesNotShow("c0rrect-h0rse-9");
    }

    @Test
    void file() {
        kit.messenger().refuseOver(5_000);
        String sql = "INSERT INTO t VALUES (1);\n".repeat(1_000);
        open().ask(ApprovalRequest.builder("write_file")
                .argument("content", sql)
                .build());

        SeenCard card = kit.chat("chat").awaitPending();

        assertThat(card.arguments()).doesNotContainKey("content");
        assertThat(card.file().orElseThrow().content()).contains(sql);
    }

    @Test
    void writeBudget() {
        kit.messenger()
                .declareLimits(WriteLimits.none().with(LimitScope.CHAT, 5, Duration.ofSeconds(1), WriteKind.SEND));
        for (int i = 0; i < 20; i++) {
            kit.approvals().open("r" + i, "chat", Approvers.of("alice")).ask(request("1"));
        }
        assertThat(kit.approvals().stats().waitingWrites()).isGreaterThanOrEqualTo(15);

        kit.settle();

        assertThat(kit.chat("chat").cards()).hasSize(20);
        assertThat(kit.messenger().calls()).hasSize(20); // none was refused
    }

    private ApprovalRun open() {
        return kit.approvals().open("r", "chat", Approvers.of("alice"));
    }

    private static ApprovalRequest request(String id) {
        return ApprovalRequest.builder("bash").id(id).target("make " + id).build();
    }
}
