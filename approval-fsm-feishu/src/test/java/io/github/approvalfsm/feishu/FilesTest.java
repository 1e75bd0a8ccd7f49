package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.github.approvalfsm.testkit.FeishuFault;
import io.github.approvalfsm.testkit.PostedFile;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A request that is too large for a card goes as a file beside it. */
class FilesTest {
    private static final String SCRIPT = "echo 你好 \"$HOME\"\n".repeat(4000) + "rm -rf /srv";
    private static final RequestFile FILE = new RequestFile("request-1.txt", "--\r\n\r\nname=\"file\"\r\n你好\r\n");

    @AutoClose
    final FakeFeishu feishu = FakeFeishu.start();

    final FeishuChat chat = feishu.chat("oc_team");
    final FeishuMessenger messenger = Views.messengerOf(feishu).build();

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(FeishuCall.UPLOAD, FeishuFault.raw(502, "bad gateway"), 2),
                Arguments.of(FeishuCall.UPLOAD, FeishuFault.lostReply(), 2),
                Arguments.of(FeishuCall.SEND, FeishuFault.lostReply(), 1),
                Arguments.of(FeishuCall.SEND, FeishuFault.error(230020, "too fast"), 1));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultOnTheWayLeavesOneFileAndThenOneCard(FeishuCall call, FeishuFault fault, int uploads) {
        feishu.failNext(call, fault);
        try (Approvals approvals = engine(feishu)) {
            open(approvals)
                    .ask(ApprovalRequest.builder("bash")
                            .argument("script", SCRIPT)
                            .build());

            FeishuCard card = chat.awaitCard(FeishuCard::hasButtons);

            assertThat(chat.files()).singleElement().satisfies(file -> {
                assertThat(file.content()).contains(SCRIPT);
                assertThat(card.text("en_us")).contains(file.name());
            });
            assertThat(chat.cards()).hasSize(1);
            assertThat(feishu.calls(FeishuCall.UPLOAD)).isEqualTo(uploads);
        }
    }

    @Test
    void withoutTheScopeTheAdviceNamesItAndOnlyThatRequestEnds() {
        try (FakeFeishu bare = FakeFeishu.builder().withoutFileScope().start();
                Approvals approvals = engine(bare)) {
            ApprovalRun run = open(approvals);

            Outcome outcome =
                    reply(run.ask(ApprovalRequest.builder("bash").target(SCRIPT).build()));

            assertThat(outcome.kind()).isEqualTo(Outcome.Kind.UNDELIVERABLE);
            assertThat(outcome.reason()).contains("add the scope im:resource");
            assertThat(bare.chat("oc_team").awaitCard(card -> true).text("en_us"))
                    .contains("too long");
            run.ask(ApprovalRequest.builder("bash").target("ls").build());
            assertThat(bare.chat("oc_team").awaitCard(FeishuCard::hasButtons).shows("ls"))
                    .isTrue();
        }
    }

    @Test
    void aFailedUploadSurelyPostedNothing() {
        for (FeishuFault fault : new FeishuFault[] {FeishuFault.lostReply(), FeishuFault.raw(500, "")}) {
            feishu.failNext(FeishuCall.UPLOAD, fault);
            assertThat(failure(messenger.sendFile("oc_team", "key", FILE)).mayHaveLanded())
                    .isFalse();
        }
        assertThat(chat.files()).isEmpty();
    }

    @Test
    void aFileGoesUnderTheRunsMessageUnchanged() {
        String topic = chat.addTopic();

        reply(messenger.sendFile(topic, "key", FILE));

        assertThat(chat.files()).containsExactly(new PostedFile(Optional.of(topic), FILE.name(), FILE.content()));
    }

    private static Approvals engine(FakeFeishu platform) {
        return Approvals.builder(Views.messengerOf(platform).build())
                .timing(Timing.SHORTEST_BACKOFF, Duration.ofMillis(5))
                .timing(Timing.WRITE_SPACING, Duration.ZERO)
                .timing(Timing.SHUTDOWN_WAIT, Duration.ZERO)
                .build();
    }

    private static ApprovalRun open(Approvals approvals) {
        return approvals.open("run", "oc_team", Approvers.of("ou_alice"));
    }
}
