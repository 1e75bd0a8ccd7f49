package io.github.approvalfsm.check.feishu;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.check.ApiTrials;
import io.github.approvalfsm.check.Console;
import io.github.approvalfsm.check.Environment;
import io.github.approvalfsm.check.Findings;
import io.github.approvalfsm.check.PersonTrials;
import io.github.approvalfsm.check.TaskTrials;
import io.github.approvalfsm.check.Terminal;
import io.github.approvalfsm.check.TestChat;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessenger;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Tries each of the Feishu binding's assumptions on a real app, and prints which hold. It exits with 1 if any fails. */
public final class FeishuCheck {
    /** Feishu takes 5 writes a second to one chat, and one write of the binding may be several calls. */
    private static final Duration SPACING = Duration.ofMillis(500);

    private static final String HOW_TO_GET_MESSAGES = "Under Event Configuration add im.message.receive_v1, with the"
            + " scope im:message.group_at_msg:readonly or im:message.p2p_msg:readonly, and publish a version.";

    private FeishuCheck() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        // The SDK's long connection cannot be closed, so the JVM is ended even if all is well.
        System.exit(Console.run(FeishuCheck::run, "docs/feishu.md"));
    }

    static Findings run(Environment environment, Terminal terminal) throws IOException, InterruptedException {
        FeishuApp app = new FeishuApp(environment);
        FeishuMessenger messenger = app.messenger().build();
        String address = environment.required("FEISHU_CHAT");
        messenger.checkChat(address);
        String person = environment.firstOf("FEISHU_APPROVERS");
        if (!person.matches("ou_\\w+")) {
            throw new IllegalArgumentException("FEISHU_APPROVERS must start with your own open id, ou_...");
        }
        Findings findings = new Findings(List.of(FeishuAssumption.values()), terminal);
        TestChat chat = new TestChat(messenger, address, person, terminal, SPACING);
        // Should the markup work after all, it mentions only the person who runs the check.
        String markup = "**stars** :SMILE: [微笑] <at id=" + person + "></at>";
        PersonTrials trials = new PersonTrials(chat, terminal, "a    b " + markup);

        terminal.print("This posts about 20 messages to " + address + ". Nothing is executed.");
        try {
            if (tryTheApi(findings, new FeishuTrials(app, messenger, chat), new ApiTrials(chat))) {
                try (Approvals approvals = Approvals.builder(messenger).build();
                        var connection =
                                app.connect(trials::onClick, FeishuInbox.of(approvals, messenger, trials::onMessage))) {
                    terminal.print("Callbacks: " + connection.description());
                    boolean clicksArrive = askAboutCards(findings, trials, person);
                    TaskTrials task = new TaskTrials(chat, terminal);
                    findings.check(FeishuAssumption.TASK_CARD, task::card);
                    findings.check(FeishuAssumption.PROGRESS, () -> task.progress(markup));
                    if (clicksArrive) {
                        findings.check(FeishuAssumption.STOP, () -> task.stop(trials));
                    }
                    findings.check(FeishuAssumption.MESSAGE, () -> trials.message(HOW_TO_GET_MESSAGES));
                    findings.check(FeishuAssumption.CLOCK, trials::clock);
                }
            }
        } finally {
            chat.endAll();
        }
        return findings;
    }

    /** Returns false if no card can be sent, so that nothing else is worth trying. */
    private static boolean tryTheApi(Findings findings, FeishuTrials feishu, ApiTrials api)
            throws IOException, InterruptedException {
        if (!findings.check(FeishuAssumption.BOT_ID, feishu::botId)) {
            return false;
        }
        findings.check(FeishuAssumption.WRONG_SECRET, feishu::wrongSecret);
        if (!findings.check(FeishuAssumption.CARD, api::card)) {
            return false;
        }
        findings.check(FeishuAssumption.REPEATED_KEY, api::repeatedKey);
        findings.check(FeishuAssumption.REFUSED_KEY, feishu::refusedKey);
        findings.check(FeishuAssumption.CHAT_OF, feishu::chatOf);
        String large = "0123456789 ".repeat(2400).strip();
        findings.check(FeishuAssumption.LARGE_CARD, () -> api.accepts("large-card", large));
        findings.check(FeishuAssumption.UNKNOWN_PERSON, () -> api.unknownPerson("ou_" + "0".repeat(32)));
        findings.check(
                FeishuAssumption.DATA_AUDIT, () -> api.accepts("data-audit", "mail alice@example.com 13800138000"));
        findings.check(FeishuAssumption.FILE, api::file);
        return true;
    }

    /** Returns whether clicks arrive. */
    private static boolean askAboutCards(Findings findings, PersonTrials trials, String person)
            throws IOException, InterruptedException {
        findings.check(FeishuAssumption.MENTION, trials::mention);
        if (trials.hasCard()) {
            findings.check(FeishuAssumption.NAMES, trials::names);
            findings.check(FeishuAssumption.PLAIN_TEXT, trials::plainText);
            findings.check(FeishuAssumption.CODE_BLOCK, trials::codeBlock);
            findings.check(FeishuAssumption.REMINDER, trials::reminder);
            String markup = "<b>tags</b> [a](https://example.com) <at user_id=\"" + person + "\"></at>";
            findings.check(FeishuAssumption.LARGE_REPLY, trials::largeReply);
            findings.check(FeishuAssumption.REPLY, () -> trials.reply(markup));
            findings.check(FeishuAssumption.RICH_REPLY, () -> trials.richReply(markup));
            findings.check(FeishuAssumption.DRAFT, trials::draft);
            if (findings.check(FeishuAssumption.CLICK, trials::click)) {
                findings.check(FeishuAssumption.CLICK_LOCK, trials::clickLock);
                findings.check(FeishuAssumption.FORM, trials::form);
                return true;
            }
        }
        return false;
    }
}
