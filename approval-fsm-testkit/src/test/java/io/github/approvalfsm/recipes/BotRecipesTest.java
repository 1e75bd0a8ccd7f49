package io.github.approvalfsm.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Gateway;
import io.github.approvalfsm.spi.Resolution;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.BotThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The manual's recipes for a bot with threads, ports or an engine of its own. */
class BotRecipesTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @AfterEach
    void botClosedItsRuns() {
        kit.assertNoOpenRuns();
    }

    @Test
    void botThatBlocks() {
        BotThread<List<String>> bot = kit.start(() -> runCommands(kit.approvals(), "make test", "make deploy"));

        kit.chat("chat").awaitPending().approve("alice");
        kit.chat("chat").awaitPending().reject("alice", "not on a Friday");

        assertThat(bot.await()).containsExactly("make test");
    }

    @Test
    void ownGatewayAndListener() {
        List<Resolution> heard = new CopyOnWriteArrayList<>();
        List<AuditEvent> audit = new CopyOnWriteArrayList<>();
        Gateway gateway = resolution -> CompletableFuture.supplyAsync(() -> {
            heard.add(resolution);
            return Gateway.Reply.ACCEPTED;
        });
        kit.withEngine(engine -> engine.gateway(gateway).listener(audit::add));

        var bot = kit.start(() -> runCommands(kit.approvals(), "make test"));
        kit.chat("chat").awaitPending().approve("alice");
        kit.awaitUntil("the run's end", () -> audit.stream().anyMatch(AuditEvent.RunEnded.class::isInstance));

        assertThat(heard).extracting(Resolution::decision).containsExactly(Decision.ALLOW_ONCE);
        assertThat(bot.await()).containsExactly("make test");
    }

    @Test
    void botThatBuildsItsEngine() {
        try (Approvals approvals = kit.wire(Approvals.builder(kit.messenger())).build()) {
            kit.routeClicksTo(approvals::click);

            var bot = kit.start(() -> runCommands(approvals, "make test"));
            kit.chat("chat").awaitPending().approve("alice");
            assertThat(bot.await()).containsExactly("make test");
        }
    }

    /** Stands for your bot: it returns the commands that it was allowed to run. */
    private static List<String> runCommands(Approvals approvals, String... commands) throws Exception {
        List<String> ran = new ArrayList<>();
        try (ApprovalRun run = approvals.open("r", "chat", Approvers.of("alice"))) {
            for (String command : commands) {
                if (run.ask(ApprovalRequest.builder("bash").target(command).build())
                        .get()
                        .isApproved()) {
                    ran.add(command);
                }
            }
        }
        return ran;
    }
}
