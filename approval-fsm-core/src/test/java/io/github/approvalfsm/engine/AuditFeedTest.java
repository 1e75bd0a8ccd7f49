package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.ApprovalListener;
import io.github.approvalfsm.spi.AuditEvent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class AuditFeedTest extends RealEngineTestBase {
    private final Queue<AuditEvent> heard = new ConcurrentLinkedQueue<>();
    private final ApprovalListener stuck = event -> {
        gate.join();
        heard.add(event);
    };

    private long count(Class<? extends AuditEvent> type) {
        return heard.stream().filter(type::isInstance).count();
    }

    @Test
    void closeWaitsForAListenerThatIsBehind() {
        approvals = builder.listener(stuck)
                .timing(Timing.LINGER, Duration.ZERO)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ofSeconds(30))
                .build();
        for (int i = 0; i < 500; i++) {
            try (ApprovalRun run = approvals.open("run" + i, "chat" + i, ALICE)) {
                run.ask(request("1"));
            }
        }
        until(() -> approvals.stats().closingRuns() == 0);
        Thread closer = new Thread(approvals::close);
        closer.start();
        until(() -> closer.getState() == Thread.State.TIMED_WAITING);
        gate.complete("go on");
        until(() -> !closer.isAlive());
        assertThat(count(AuditEvent.Ended.class)).isEqualTo(500);
        assertThat(approvals.stats().droppedAuditEvents()).isZero();
    }

    @Test
    void closeCountsWhatAListenerDidNotTakeInTime() {
        approvals = builder.listener(event -> {
                    heard.add(event);
                    gate.join();
                })
                .timing(Timing.SHUTDOWN_WAIT, Duration.ofMillis(10))
                .build();
        askIn("chat");
        until(() -> heard.size() == 1);
        approvals.close();
        assertThat(approvals.stats().droppedAuditEvents())
                .as("Asked, Activated, CardPosted, Ended, RunEnded and, if its write was in time, CardSettled")
                .isBetween(5L, 6L);
    }

    @Test
    void aFullQueueTurnsNewRequestsAwayAndKeepsEveryEventOfTheOthers() throws Exception {
        approvals = builder.listener(stuck).masker(text -> "").build();
        Future<Outcome> underWay = askIn("chat");
        ApprovalRun run = approvals.open("large", "large", ALICE);
        ApprovalRequest.Builder large = ApprovalRequest.builder("bash").target("x".repeat(300_000));
        int accepted = 0;
        for (int i = 0; i < 200; i++) {
            CompletableFuture<Outcome> outcome = run.ask(large.build());
            accepted += outcome.cancel(false) ? 1 : 0;
        }
        assertThat(accepted).isBetween(100, 120);
        assertThat(result(askIn("late")).reason()).contains("listener");
        assertThat(approvals.stats().droppedAuditEvents()).isPositive();
        allow("chat");
        assertThat(result(underWay).isApproved()).isTrue();

        gate.complete("go on");
        until(() -> !run.ask(large.build()).isDone());
        approvals.close();
        assertThat(heard)
                .filteredOn(event -> event instanceof AuditEvent.Ended ended
                        && ended.outcome().kind() != Outcome.Kind.NOT_ACCEPTED)
                .hasSize(accepted + 2);
        assertThat(count(AuditEvent.Asked.class)).isEqualTo(count(AuditEvent.Ended.class));
    }

    @Test
    void aFloodOfRefusedClicksIsCountedAndTurnsNoRequestAway() {
        approvals = builder.listener(stuck).build();
        ApprovalRun run = approvals.open("r", "chat", ALICE);
        for (int i = 0; i < 300_000; i++) {
            run.decide("unknown", Operator.of("mallory"), Decision.ALLOW_ONCE);
        }
        assertThat(run.ask(request("1"))).isNotDone();
        gate.complete("go on");
        approvals.close();
        assertThat(count(AuditEvent.ClickRefused.class) + approvals.stats().droppedAuditEvents())
                .isEqualTo(300_000);
        assertThat(count(AuditEvent.ClickRefused.class)).isBetween(10_000L, 40_000L);
    }

    @Test
    void theMapsSayWhoWasEntitledWhereAndWhoDecidedWhat() {
        approvals = direct().listener(heard::add).build();
        approvals
                .open("r", "chat", Approvers.of("zoe", "alice"))
                .ask(ApprovalRequest.builder("bash").id("1").target("ls").build());
        allow("chat");
        approvals.close();
        List<Map<String, Object>> maps = heard.stream().map(AuditEvent::toMap).toList();

        assertThat(maps)
                .extracting(map -> map.get("type"))
                .containsExactly("RunOpened", "Asked", "Activated", "CardPosted", "ClickAccepted", "Ended", "RunEnded");
        assertThat(maps.get(0))
                .containsEntry("runKey", "r")
                .containsEntry("chat", "chat")
                .containsEntry("at", heard.element().at().toString())
                .containsEntry(
                        "approvers",
                        Map.of(
                                "anyone",
                                false,
                                "ids",
                                List.of("zoe", "alice"),
                                "required",
                                1,
                                "exceptRequester",
                                false));
        assertThat(maps.get(4)).containsEntry("operator", List.of("alice")).containsEntry("decision", "ALLOW_ONCE");
        assertThat(maps.get(5))
                .containsEntry("requestId", "1")
                .containsEntry(
                        "request",
                        Map.of(
                                "tool",
                                "bash",
                                "operation",
                                "",
                                "target",
                                "ls",
                                "reason",
                                "",
                                "details",
                                "",
                                "arguments",
                                Map.of(),
                                "alsoIn",
                                List.of()))
                .containsEntry(
                        "outcome",
                        Map.of(
                                "kind",
                                "APPROVED",
                                "cause",
                                "DECIDED",
                                "decision",
                                "ALLOW_ONCE",
                                "decidedBy",
                                List.of(List.of("alice")),
                                "comment",
                                "",
                                "reason",
                                "allowed by an approver"));
    }

    @Test
    void aRunThatOpenedWhileTheQueueWasFullStillTellsItsChatAndApprovers() {
        approvals = builder.listener(stuck).masker(text -> "").build();
        ApprovalRun large = approvals.open("large", "large", ALICE);
        while (approvals.stats().droppedAuditEvents() == 0) {
            large.ask(ApprovalRequest.builder("bash")
                            .target("x".repeat(300_000))
                            .build())
                    .cancel(false);
        }
        ApprovalRun run = approvals.open("r", "chat", Approvers.anyone());
        run.setApprovers(ALICE);
        gate.complete("go on");
        until(() -> run.recordUnasked(request("1"), true, "it only reads"));
        approvals.close();
        assertThat(heard)
                .filteredOn(event -> event.run().equals(run.id()))
                .extracting(event -> event.toMap().get("type"))
                .containsExactly("RunOpened", "ApproversChanged", "NotAsked", "RunEnded");
    }

    @Test
    void onlyAReportFollowsTheRunsEnd() {
        approvals = direct().listener(heard::add).build();
        ApprovalRun run = approvals.open("r", "chat", ALICE);
        run.ask(request("1"));
        allow("chat");
        run.close();
        run.ask(request("2"));
        assertThat(run.recordUnasked(request("3"), true, "")).isFalse();
        assertThat(run.report("1", Execution.skipped("the run was closed"))).isTrue();
        assertThat(heard).extracting(event -> event.toMap().get("type")).endsWith("RunEnded", "Reported");
    }
}
