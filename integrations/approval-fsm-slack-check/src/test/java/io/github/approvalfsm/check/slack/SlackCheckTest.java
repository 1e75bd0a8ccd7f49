package io.github.approvalfsm.check.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.approvalfsm.check.Environment;
import io.github.approvalfsm.check.Finding.Result;
import io.github.approvalfsm.check.Findings;
import io.github.approvalfsm.check.Terminal;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import io.github.approvalfsm.testkit.SlackFault;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The check against the stand-in, with a scripted person who answers from what the chat shows. */
class SlackCheckTest implements Terminal {
    /** The scope that Slack demands for each event that the binding reads. */
    private static final Map<String, String> SCOPE_OF_EVENT = Map.of(
            "app_mention", "app_mentions:read",
            "message.channels", "channels:history",
            "message.groups", "groups:history",
            "message.im", "im:history",
            "message.mpim", "mpim:history");

    final List<String> output = new ArrayList<>();
    final Map<String, String> changedSettings = new HashMap<>();
    boolean isPresent = true;
    int notifiedBeforeUpdate;

    FakeSlack slack;
    SlackChat chat;

    @AfterEach
    void stop() {
        if (slack != null) {
            slack.close();
        }
    }

    @ParameterizedTest(name = "Socket Mode: {0}")
    @ValueSource(booleans = {true, false})
    void anAppFromTheManifestPassesAndNeedsEachOfItsScopes(boolean socketMode) throws Exception {
        List<String> scopes = inManifest("/oauth_config/scopes/bot");
        start(FakeSlack.builder().scopes(scopes.toArray(String[]::new)));
        if (socketMode) {
            changedSettings.put("SLACK_APP_TOKEN", slack.appToken());
        }

        Findings findings = check();

        assertThat(findings.with(Result.FAILS)).as("%s", output).isEmpty();
        assertThat(findings.with(Result.SKIPPED)).containsExactly(SlackAssumption.DRAFT);
        assertThat(slack.refusals()).isEmpty();
        assertThat(inManifest("/settings/event_subscriptions/bot_events"))
                .containsExactlyInAnyOrderElementsOf(SCOPE_OF_EVENT.keySet());
        assertThat(Stream.concat(slack.scopesUsed().stream(), SCOPE_OF_EVENT.values().stream()))
                .containsExactlyInAnyOrderElementsOf(scopes);
        assertThat(chat.cards()).noneMatch(SlackCard::hasButtons);
        assertThat(chat.taskCards()).hasSize(2).noneMatch(SlackCard::hasButtons);
        assertThat(String.join("\n", output)).doesNotContain(slack.botToken(), slack.appToken(), slack.signingSecret());
    }

    @Test
    void aWorkspaceThatDiffersFailsJustThoseAssumptions() throws Exception {
        start(FakeSlack.builder().scopes("chat:write", "app_mentions:read").outsiders("UALICE"));
        isPresent = false;
        slack.failNext(SlackCall.UPDATE, SlackFault.error("update_failed"));
        assertThat(check().with(Result.FAILS)).containsExactly(SlackAssumption.CARD);

        assertThat(check().with(Result.FAILS))
                .containsExactly(
                        SlackAssumption.MEMBER,
                        SlackAssumption.FILE,
                        SlackAssumption.DIRECT_CHAT,
                        SlackAssumption.CLICK,
                        SlackAssumption.MESSAGE);
        assertThat(String.join("\n", output))
                .contains("users:read", "files:write", "Interactivity", "Event Subscriptions");
        assertThat(chat.cards()).noneMatch(SlackCard::hasButtons);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPersonWhoIsTakenForAnOutsiderIsTold(boolean isGuest) throws Exception {
        start(
                isGuest
                        ? FakeSlack.builder().guests("UALICE")
                        : FakeSlack.builder().outsiders("UALICE"));

        assertThat(check().with(Result.FAILS))
                .containsExactly(SlackAssumption.MEMBER, SlackAssumption.CLICK, SlackAssumption.MESSAGE);
        assertThat(output).anyMatch(line -> line.contains("another organisation"));
    }

    @Test
    void aBadSetUpEndsTheCheckWithAdvice() throws Exception {
        start(FakeSlack.builder().channels("COTHER"));
        assertThat(check().with(Result.FAILS)).containsExactly(SlackAssumption.CARD);

        changedSettings.put("SLACK_BOT_TOKEN", "xoxb-wrong");
        assertThat(check().with(Result.HOLDS)).isEmpty();
        assertThat(String.join("\n", output)).contains("/invite", "Bot User OAuth Token");
    }

    @ParameterizedTest
    @CsvSource({
        "SLACK_CHAT, general",
        "SLACK_APPROVERS, alice",
        "SLACK_SIGNING_SECRET, ''",
        "SLACK_APP_TOKEN, xapp-wrong"
    })
    void aBadSettingIsNamed(String name, String value) {
        start(FakeSlack.builder());
        changedSettings.put(name, value);

        assertThatIllegalArgumentException().isThrownBy(this::check).withMessageContaining(name);
    }

    @Test
    void theManualListsTheSameAssumptions() throws IOException {
        assertThat(Files.readAllLines(Path.of("../../docs/slack.md")).stream()
                        .filter(line -> line.startsWith("| `"))
                        .map(line -> line.substring(0, line.lastIndexOf(" | "))))
                .containsExactlyElementsOf(Stream.of(SlackAssumption.values())
                        .map(assumption -> "| `" + assumption.label() + "` | " + assumption.claim())
                        .toList());
    }

    @Override
    public void print(String line) {
        output.add(line);
        if (!isPresent) {
            return;
        }
        if (line.equals("Callbacks: Socket Mode")) {
            slack.awaitSocket();
        } else if (line.startsWith("Callbacks: ")) {
            slack.sendCallbacksTo(URI.create(line.replace("Callbacks: ", "")));
        } else if (line.startsWith("Click Allow")) {
            chat.card().click("UALICE", "Allow");
        } else if (line.startsWith("Press Stop")) {
            chat.awaitTaskCard(SlackCard::hasButtons).click("UALICE", "Stop");
        } else if (line.contains("click Reject with reason")) {
            chat.card()
                    .submit(
                            "UALICE",
                            "Reject with reason",
                            Map.of(chat.card().inputs().get(0), "no"));
        } else if (line.contains("tick the first")) {
            SlackCard question = chat.awaitCard(card -> !card.options().isEmpty());
            question.submit(
                    "UALICE",
                    "Send answer",
                    Map.of(),
                    List.of(question.options().get(0), question.options().get(2)));
        } else if (line.startsWith("In the thread")) {
            chat.replyInThread(chat.awaitCard(card -> card.shows("form")).ts(), "UALICE", "<@UBOT> in thread");
        } else if (line.contains("mention the bot")) {
            chat.say("UALICE", "<@UBOT> Run check");
        }
    }

    @Override
    public String ask(String question) {
        if (!isPresent || question.contains("box") || question.contains("press Enter")) {
            notifiedBeforeUpdate =
                    question.contains("press Enter") ? chat.notified().size() : notifiedBeforeUpdate;
            return "";
        }
        return isSeen(question) ? "y" : "n";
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
        if (question.contains("not-yours")) {
            chat.awaitCard(card -> card.shows("not-yours")).click("UALICE", "Allow");
            return chat.awaitEphemeral("UALICE").startsWith("Ignored");
        }
        if (question.contains("reminder")) {
            return chat.textMessages().stream()
                    .anyMatch(message -> message.mentions().contains("UALICE"));
        }
        if (question.contains("notified")) {
            return chat.notified().stream().filter("UALICE"::equals).count() == 2;
        }
        if (question.contains("notification")) {
            return chat.notified().size() == notifiedBeforeUpdate;
        }
        return question.contains("preview")
                ? chat.fetchedLinks().isEmpty()
                : chat.card().shows("Requested by @UALICE");
    }

    @Override
    public void pause(Duration time) {}

    /** An outsider's message never reaches the check, so that wait must be short. */
    @Override
    public Duration patience() {
        boolean isOutsider = output.stream().anyMatch(line -> line.contains("another organisation"));
        return isPresent && !isOutsider ? Duration.ofSeconds(30) : Duration.ZERO;
    }

    private static List<String> inManifest(String pointer) throws IOException {
        JsonNode list = new ObjectMapper()
                .readTree(Path.of("../../docs/slack-manifest.json").toFile())
                .at(pointer);
        return StreamSupport.stream(list.spliterator(), false)
                .map(JsonNode::asText)
                .toList();
    }

    private void start(FakeSlack.Builder workspace) {
        slack = workspace.start();
        chat = slack.chat("CTEAM");
    }

    private Findings check() throws IOException, InterruptedException {
        Map<String, String> settings = new HashMap<>(Map.of(
                "SLACK_BASE_URL",
                slack.baseUrl().toString(),
                "SLACK_BOT_TOKEN",
                slack.botToken(),
                "SLACK_SIGNING_SECRET",
                slack.signingSecret(),
                "SLACK_CHAT",
                "CTEAM",
                "SLACK_APPROVERS",
                "UALICE, UBOB",
                "PORT",
                "0"));
        settings.putAll(changedSettings);
        return SlackCheck.run(new Environment(settings), this);
    }
}
