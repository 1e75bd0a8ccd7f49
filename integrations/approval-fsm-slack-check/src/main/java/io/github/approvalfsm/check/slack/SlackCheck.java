package io.github.approvalfsm.check.slack;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.check.ApiTrials;
import io.github.approvalfsm.check.Console;
import io.github.approvalfsm.check.Environment;
import io.github.approvalfsm.check.Finding;
import io.github.approvalfsm.check.Findings;
import io.github.approvalfsm.check.PersonTrials;
import io.github.approvalfsm.check.TaskTrials;
import io.github.approvalfsm.check.Terminal;
import io.github.approvalfsm.check.TestChat;
import io.github.approvalfsm.slack.SlackInbox;
import io.github.approvalfsm.slack.SlackMessenger;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Tries each of the Slack binding's assumptions on a real app, and prints which hold. It exits with 1 if any fails. */
public final class SlackCheck {
    /** Slack takes about one message a second in a channel. */
    private static final Duration SPACING = Duration.ofMillis(1200);

    /** Slack has a preview for this address, so a person can see whether it was fetched. */
    private static final String LINK = "https://slack.com/about";

    private static final String HOW_TO_GET_MESSAGES =
            "Under Event Subscriptions add the bot events of" + " docs/slack-manifest.json, and install the app again.";

    private SlackCheck() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.exit(Console.run(SlackCheck::run, "docs/slack.md"));
    }

    static Findings run(Environment environment, Terminal terminal) throws IOException, InterruptedException {
        SlackApp app = new SlackApp(environment);
        SlackMessenger messenger = app.messenger();
        String channel = environment.required("SLACK_CHAT");
        if (!channel.matches("[CG][A-Z0-9]+")) {
            throw new IllegalArgumentException("SLACK_CHAT must be the id of a channel, C..., and not its name");
        }
        String person = environment.firstOf("SLACK_APPROVERS");
        if (!messenger.isOnEveryClick(person)) {
            throw new IllegalArgumentException("SLACK_APPROVERS must start with your own member id, U...");
        }
        Findings findings = new Findings(List.of(SlackAssumption.values()), terminal);
        TestChat chat = new TestChat(messenger, channel, person, terminal, SPACING);
        // Should the markup work after all, it mentions only the person who runs the check.
        String markup = "a    b *stars* :smile: &amp; <@" + person + "> <" + LINK + "|label> " + LINK;
        PersonTrials trials = new PersonTrials(chat, terminal, markup);
        terminal.print("This posts about 20 messages to " + channel + ", and two to you. Nothing is executed.");
        try {
            if (tryTheApi(findings, messenger, person, new ApiTrials(chat))) {
                try (Approvals approvals = Approvals.builder(messenger).build();
                        var connection = app.connect(
                                messenger,
                                click -> click.ticket().equals(Optional.of(TestChat.TICKET))
                                        ? trials.onClick(click)
                                        : approvals.click(click),
                                SlackInbox.of(approvals, messenger, trials::onMessage))) {
                    terminal.print("Callbacks: " + connection.description());
                    boolean clicksArrive = askWhatIsSeen(findings, trials, terminal, markup)
                            && findings.check(SlackAssumption.CLICK, trials::click);
                    if (clicksArrive) {
                        findings.check(SlackAssumption.FORM, trials::form);
                        EngineTrials engine = new EngineTrials(approvals, chat, terminal);
                        findings.check(
                                SlackAssumption.PRIVATE_MESSAGE,
                                () -> engine.privateMessage(TestChat.await(messenger.botUserId())));
                        findings.check(SlackAssumption.TICK_BOXES, engine::tickBoxes);
                    }
                    TaskTrials task = new TaskTrials(chat, terminal);
                    findings.check(SlackAssumption.TASK_CARD, task::card);
                    findings.check(SlackAssumption.PROGRESS, () -> task.progress(markup));
                    if (clicksArrive) {
                        findings.check(SlackAssumption.STOP, () -> task.stop(trials));
                    }
                    askForMessages(findings, trials);
                }
            }
        } finally {
            chat.endAll();
        }
        return findings;
    }

    /** Returns false if no card can be sent, so that nothing else is worth trying. */
    private static boolean tryTheApi(Findings findings, SlackMessenger messenger, String person, ApiTrials api)
            throws IOException, InterruptedException {
        Findings.Trial botId =
                () -> new Finding(Finding.Result.HOLDS, "It is " + TestChat.await(messenger.botUserId()) + ".");
        if (!findings.check(SlackAssumption.BOT_ID, botId) || !findings.check(SlackAssumption.CARD, api::card)) {
            return false;
        }
        findings.check(
                SlackAssumption.MEMBER,
                () -> Finding.holdsIf(
                        TestChat.await(messenger.isMember(person)),
                        "You were taken for a guest, or for someone from another organisation."));
        findings.check(SlackAssumption.BARE_CARD, api::bareCard);
        findings.check(
                SlackAssumption.LARGE_CARD,
                () -> api.accepts("large-card", "0123456789 ".repeat(900).strip()));
        findings.check(SlackAssumption.UNKNOWN_PERSON, () -> api.unknownPerson("U" + "0".repeat(10)));
        findings.check(SlackAssumption.FILE, api::file);
        findings.check(SlackAssumption.DIRECT_CHAT, api::directChat);
        return true;
    }

    /** Returns false if there is no card to look at. */
    private static boolean askWhatIsSeen(Findings findings, PersonTrials trials, Terminal terminal, String markup)
            throws IOException, InterruptedException {
        findings.check(SlackAssumption.MENTION, trials::mention);
        if (!trials.hasCard()) {
            return false;
        }
        findings.check(SlackAssumption.PLAIN_TEXT, trials::plainText);
        findings.check(SlackAssumption.CODE_BLOCK, trials::codeBlock);
        findings.check(SlackAssumption.DRAFT, trials::draft);
        findings.check(
                SlackAssumption.QUIET_UPDATE,
                () -> terminal.confirm("Did that update come without a new notification?"));
        findings.check(SlackAssumption.NAMES, trials::names);
        findings.check(SlackAssumption.REMINDER, trials::reminder);
        findings.check(SlackAssumption.LARGE_REPLY, trials::largeReply);
        findings.check(SlackAssumption.REPLY, () -> trials.reply(markup));
        findings.check(SlackAssumption.RICH_REPLY, () -> trials.richReply(markup));
        findings.check(
                SlackAssumption.LINKS,
                () -> terminal.confirm("Are the card and those replies all without a preview of " + LINK + "?"));
        return true;
    }

    private static void askForMessages(Findings findings, PersonTrials trials)
            throws IOException, InterruptedException {
        boolean arrived = findings.check(SlackAssumption.MESSAGE, () -> trials.message(HOW_TO_GET_MESSAGES));
        findings.check(SlackAssumption.CLOCK, trials::clock);
        if (arrived && trials.hasCard()) {
            findings.check(SlackAssumption.THREAD_MESSAGE, trials::threadMessage);
        }
    }
}
