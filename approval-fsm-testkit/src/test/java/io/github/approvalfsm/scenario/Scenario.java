package io.github.approvalfsm.scenario;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.FakeChat;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An engine with a gateway, one chat, and alice and bob as approvers. */
abstract class Scenario {
    static final int REPEATS = 50;

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withGateway();

    static ApprovalRequest request(String id) {
        return bash(id).build();
    }

    static ApprovalRequest.Builder bash(String id) {
        return ApprovalRequest.builder("bash").id(id).target("run " + id);
    }

    ApprovalRun open() {
        return kit.approvals().open("run", "chat", Approvers.of("alice", "bob"));
    }

    FakeChat chat() {
        return kit.chat("chat");
    }

    /** Every notification in the chat, as "seconds kind id mentions". */
    List<String> told() {
        Instant start = kit.scheduler().now().minusNanos(kit.scheduler().nanoTime());
        return chat().notifications().stream()
                .map(told -> Duration.between(start, told.at()).toSeconds() + " " + told.kind() + " " + told.requestId()
                        + " " + told.mentions().stream().sorted().toList())
                .toList();
    }

    /** Every call that the gateway got, as "id decision". */
    List<String> heard() {
        return kit.gateway().calls().stream()
                .map(call -> call.requestId() + " " + call.decision())
                .toList();
    }

    /** Starts two calls from one barrier, on two threads, and returns their results. */
    static <T> List<T> race(Callable<T> first, Callable<T> second) throws Exception {
        CyclicBarrier start = new CyclicBarrier(2);
        var other = new FutureTask<>(() -> {
            start.await();
            return first.call();
        });
        new Thread(other).start();
        start.await(30, TimeUnit.SECONDS);
        T own = second.call();
        return List.of(other.get(30, TimeUnit.SECONDS), own);
    }
}
