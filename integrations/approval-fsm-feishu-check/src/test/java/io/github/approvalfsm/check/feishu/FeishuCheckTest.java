package io.github.approvalfsm.check.feishu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.lark.oapi.event.EventDispatcher;
import io.github.approvalfsm.check.Environment;
import io.github.approvalfsm.check.Finding.Result;
import io.github.approvalfsm.check.Findings;
import io.github.approvalfsm.check.PersonTrials;
import io.github.approvalfsm.check.Terminal;
import io.github.approvalfsm.check.TestChat;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.github.approvalfsm.testkit.FeishuFault;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The check against the stand-in, with a scripted person who answers from what the chat shows. */
class FeishuCheckTest implements Terminal {
    final List<String> output = new ArrayList<>();
    final Map<String, String> changedSettings = new HashMap<>();

    /** The check's pauses move the platform's clock, so that its locks and limits pass at once. */
    volatile Duration paused = Duration.ZERO;

    boolean isPresent = true;
    int notifiedBeforeUpdate;
    FakeFeishu feishu;
    FeishuChat chat;

    @AfterEach
    void stop() {
        if (feishu != null) {
            feishu.close();
        }
    }

    @Test
    void whatTheStandInModelsHolds() throws Exception {
        start(FakeFeishu.builder().people("ou_alice").dataAudit());

        Findings findings = check();

        assertThat(findings.with(Result.FAILS)).isEmpty();
        assertThat(findings.with(Result.SKIPPED)).containsExactly(FeishuAssumption.DRAFT);
        findings.printSummary("The manual");
        assertThat(output).last().asString().startsWith("26 hold, 0 fail, 1 skipped");
        assertThat(chat.cards()).noneMatch(FeishuCard::hasButtons);
        assertThat(chat.taskCards()).hasSize(2).noneMatch(FeishuCard::hasButtons);
        assertThat(chat.notified()).containsOnly("ou_alice");
        assertThat(String.join("\n", output)).doesNotContain(feishu.appSecret(), feishu.verificationToken());
    }

    @Test
    void aTenantThatDiffersFailsJustThoseAssumptions() throws Exception {
        start(FakeFeishu.builder()
                .withoutFileScope()
                .rateLimits()
                .clickLock(Duration.ofMinutes(1))
                .clock(() -> Instant.now().plus(paused)));

        Findings findings = check();

        assertThat(findings.with(Result.FAILS))
                .containsExactly(FeishuAssumption.FILE, FeishuAssumption.CLICK_LOCK, FeishuAssumption.CLOCK);
        assertThat(output).anyMatch(line -> line.startsWith("FAILS   file") && line.contains("im:resource"));
    }

    @Test
    void keysThatAreForgottenAndCallbacksThatNeverComeAreFound() throws Exception {
        start(FakeFeishu.builder().clock(() -> Instant.now().plus(paused.multipliedBy(7300))));
        isPresent = false;

        Findings findings = check();

        assertThat(findings.with(Result.FAILS))
                .containsExactly(FeishuAssumption.REPEATED_KEY, FeishuAssumption.CLICK, FeishuAssumption.MESSAGE);
        assertThat(findings.with(Result.SKIPPED))
                .contains(FeishuAssumption.MENTION, FeishuAssumption.FORM, FeishuAssumption.CLOCK);
        assertThat(String.join("\n", output)).contains("card.action.trigger", "im.message.receive_v1");
        assertThat(chat.cards()).noneMatch(FeishuCard::hasButtons);
    }

    @Test
    void aBadSetUpEndsTheCheckWithAdvice() throws Exception {
        start(FakeFeishu.builder());
        feishu.failNext(FeishuCall.SEND, FeishuFault.error(230002, "refused"));
        assertThat(check().with(Result.FAILS)).containsExactly(FeishuAssumption.CARD);

        changedSettings.put("FEISHU_APP_SECRET", "wrong");
        assertThat(check().with(Result.HOLDS)).isEmpty();
        assertThat(String.join("\n", output)).contains("the bot is not in the group", "secret is wrong");

        changedSettings.put("FEISHU_APPROVERS", "all");
        assertThatIllegalArgumentException().isThrownBy(this::check).withMessageContaining("FEISHU_APPROVERS");
    }

    @Test
    void aPortThatIsTakenIsABadSetting() throws Exception {
        start(FakeFeishu.builder());
        changedSettings.put("PORT", String.valueOf(feishu.baseUrl().getPort()));

        assertThatIllegalArgumentException().isThrownBy(this::check).withMessageContaining("set PORT");
        assertThat(chat.cards()).isNotEmpty().noneMatch(FeishuCard::hasButtons);
    }

    @Test
    void theLongConnectionsDispatcherBringsClicksAndMessages() throws Exception {
        start(FakeFeishu.builder());
        List<Click> clicks = new CopyOnWriteArrayList<>();
        List<String> events = new CopyOnWriteArrayList<>();
        EventDispatcher dispatcher = FeishuApp.dispatcher(
                click -> {
                    clicks.add(click);
                    return ClickResult.accepted(ClickResult.Progress.DECIDED);
                },
                events::add);
        feishu.sendCallbacksTo((headers, body) -> {
            // This is the call that the SDK's socket makes for each frame.
            assertThatNoException().isThrownBy(() -> dispatcher.doWithoutValidation(body));
            return FeishuAnswer.of(200, "{}");
        });
        var messenger = FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
                .baseUrl(feishu.baseUrl())
                .build();
        new PersonTrials(new TestChat(messenger, "oc_team", "ou_alice", this, Duration.ZERO), this, "ls").mention();

        chat.card().click("ou_alice", "Allow");
        chat.say("ou_alice", "hello");

        assertThat(clicks).extracting(Click::action).containsExactly(Decision.ALLOW_ONCE);
        assertThat(events).singleElement().asString().contains("hello");
    }

    @Test
    void theManualListsTheSameAssumptions() throws IOException {
        assertThat(Files.readAllLines(Path.of("../../docs/feishu.md")).stream()
                        .filter(line -> line.startsWith("| `"))
                        .map(line -> line.substring(0, line.lastIndexOf(" | "))))
                .containsExactlyElementsOf(Stream.of(FeishuAssumption.values())
                        .map(assumption -> "| `" + assumption.label() + "` | " + assumption.claim())
                        .toList());
    }

    @Override
    public void print(String line) {
        output.add(line);
        if (!isPresent) {
            return;
        }
        if (line.startsWith("Callbacks: ")) {
            feishu.sendCallbacksTo(URI.create(line.replace("Callbacks: ", "")));
        } else if (line.startsWith("Click Allow")) {
            chat.card().click("ou_alice", "Allow");
        } else if (line.startsWith("Press Stop")) {
            chat.awaitTaskCard(FeishuCard::hasButtons).click("ou_alice", "Stop");
        } else if (line.contains("click Reject with reason")) {
            chat.card().submit("ou_alice", "Reject with reason", Map.of("reason", "no"));
        } else if (line.contains("mention the bot")) {
            chat.say("ou_alice", "@_user_1 Ｒun check");
        }
    }

    @Override
    public String ask(String question) {
        if (!isPresent || question.contains("box") || question.contains("press Enter")) {
            notifiedBeforeUpdate = chat.notified().size();
            return "";
        }
        return isSeen(question) ? " Ｙ" : "n";
    }

    private boolean isSeen(String question) {
        if (question.contains("exactly this")) {
            String expected = question.lines().toList().get(1);
            if (question.contains("task card")) {
                return chat.notified().size() == notifiedBeforeUpdate
                        && chat.taskCards().stream().anyMatch(card -> card.shows(expected));
            }
            if (question.contains("rich reply")) {
                return chat.texts().stream()
                        .anyMatch(text -> text.contains("7. seventh\n    • indented\n8. eighth")
                                && text.endsWith(expected + "\n" + expected));
            }
            return question.contains("reply")
                    ? chat.texts().contains(expected)
                    : chat.card().shows(expected);
        }
        if (question.contains("reminder")) {
            return chat.textMessages().stream()
                    .anyMatch(message -> message.mentions().contains("ou_alice"));
        }
        if (question.contains("notified")) {
            return chat.notified().stream().filter("ou_alice"::equals).count() == 2;
        }
        return question.contains("name")
                ? chat.card().shows("Requested by @ou_alice")
                : !chat.card().hasButtons();
    }

    @Override
    public void pause(Duration time) {
        paused = paused.plus(time);
    }

    @Override
    public Duration patience() {
        return isPresent ? Duration.ofSeconds(30) : Duration.ZERO;
    }

    private void start(FakeFeishu.Builder tenant) {
        feishu = tenant.start();
        chat = feishu.chat("oc_team");
    }

    private Findings check() throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>(Map.of(
                "FEISHU_BASE_URL", feishu.baseUrl().toString(),
                "FEISHU_APP_ID", feishu.appId(),
                "FEISHU_APP_SECRET", feishu.appSecret(),
                "FEISHU_VERIFICATION_TOKEN", feishu.verificationToken(),
                "FEISHU_CHAT", "oc_team",
                "FEISHU_APPROVERS", "ou_alice, ou_bob",
                "PORT", "0"));
        settings.putAll(changedSettings);
        return FeishuCheck.run(new Environment(settings), this);
    }
}
