package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.pending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.WriteLimits;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuFault;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the binding tells the engine's write budget. */
class LimitsTest {
    @AutoClose
    final FakeFeishu feishu = FakeFeishu.builder().rateLimits().start();

    final FeishuMessenger messenger = Views.messengerOf(feishu).build();

    @Test
    void aBurstInOneChatKeepsToTheLimit() {
        try (Approvals approvals = Approvals.builder(messenger)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                .build()) {
            for (int i = 0; i < 12; i++) {
                approvals
                        .open("run-" + i, "oc_team", Approvers.anyone())
                        .ask(ApprovalRequest.builder("bash").build());
            }
            await().until(() -> feishu.chat("oc_team").cards().size() == 12);

            assertThat(feishu.refusals()).isEmpty();
        }
    }

    @Test
    void aShareScalesTheLimitsOfTheAppAndOfAChat() {
        assertThat(Views.messengerOf(feishu).share(0.4).build().limits().limits())
                .extracting(WriteLimits.Limit::count)
                .containsExactly(20, 400, 2, 20, 400, 5);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Views.messengerOf(feishu).share(40))
                .withMessageContaining("share");
    }

    @ParameterizedTest
    @CsvSource({
        "SEND, 429, 99991400, , APP",
        "SEND, 400, 11232, , APP",
        "SEND, 400, 11233, , CHAT",
        "SEND, 400, 230020, , CHAT",
        "SEND, 429, 0, , ",
        "PATCH, 429, 99991400, , APP",
        "PATCH, 400, 230020, , CARD",
        "PATCH, 400, 230099, card action is lock, CARD",
        "TOKEN, 500, 2200, , APP"
    })
    void aPassingRefusalSaysHowFarItReaches(FeishuCall call, int status, int code, String words, LimitScope scope) {
        feishu.failNext(call, FeishuFault.error(status, code, String.valueOf(words)));

        MessengerException refusal = failure(
                call == FeishuCall.PATCH
                        ? messenger.update("om_1", pending("ls"))
                        : messenger.send("oc_a", "k", pending("ls")));

        assertThat(refusal.scope()).isEqualTo(Optional.ofNullable(scope));
        assertThat(refusal.mayHaveLanded()).isFalse();
    }
}
