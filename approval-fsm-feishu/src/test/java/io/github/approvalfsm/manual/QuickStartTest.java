package io.github.approvalfsm.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The code of the README and the quick starts. */
@Timeout(30)
class QuickStartTest {
    private final FakeFeishu platform =
            FakeFeishu.builder().encryptKey("example-key").start();
    private final List<String> executed = new ArrayList<>();

    @AfterEach
    void stop() {
        platform.close();
    }

    private Approvals bot(String appId, String appSecret, URI host, String token, String key) throws Exception {
        var feishu = FeishuMessenger.builder(appId, appSecret).baseUrl(host).build();
        var approvals = Approvals.builder(feishu).build();
        var callbacks = FeishuCallbacks.builder(approvals::click)
                .verificationToken(token)
                .encryptKey(key)
                .build();
        serve(callbacks::handle); // your web handler passes it the headers and the body

        try (ApprovalRun run = approvals.open("run-42", "oc_chat", Approvers.of("ou_alice"))) {
            var request = ApprovalRequest.builder("bash").target("rm -rf build").build();
            Outcome outcome = run.ask(request).get();
            if (outcome.isApproved()) execute(request.target());
        }
        return approvals;
    }

    private void execute(String command) {
        executed.add(command);
    }

    private void serve(BiFunction<Map<String, String>, byte[], FeishuCallbacks.Response> handler) {
        platform.sendCallbacksTo((headers, body) -> {
            FeishuCallbacks.Response response = handler.apply(headers, body);
            return FeishuAnswer.of(response.status(), response.body());
        });
    }

    @Test
    void aHostThatBlocksTheCommonPoolStillGetsItsCards() throws Exception {
        int workers = ForkJoinPool.getCommonPoolParallelism();
        Semaphore entered = new Semaphore(0);
        Semaphore leave = new Semaphore(0);
        for (int i = 0; i < workers; i++) {
            ForkJoinPool.commonPool().execute(() -> {
                entered.release();
                leave.acquireUninterruptibly();
            });
        }
        entered.acquire(workers);
        try {
            theToolRunsOnceAliceAllowsIt();
        } finally {
            leave.release(workers);
        }
    }

    @Test
    void theToolRunsOnceAliceAllowsIt() throws Exception {
        CompletableFuture<?> alice = CompletableFuture.runAsync(
                () -> platform.chat("oc_chat").awaitCard(FeishuCard::hasButtons).click("ou_alice", "Allow"),
                task -> new Thread(task).start());

        bot(platform.appId(), platform.appSecret(), platform.baseUrl(), platform.verificationToken(), "example-key")
                .close();

        alice.get(30, TimeUnit.SECONDS);
        assertThat(executed).containsExactly("rm -rf build");
        assertThat(platform.chat("oc_chat").card().color()).isEqualTo("green");
        assertThat(platform.calls(FeishuCall.SEND)).isOne();
    }
}
