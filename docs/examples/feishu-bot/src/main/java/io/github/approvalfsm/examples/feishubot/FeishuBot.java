package io.github.approvalfsm.examples.feishubot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.markdown.Markdown;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.function.Consumer;

/** Asks about each line of its input, and about each message that is addressed to it. It never executes anything. */
public final class FeishuBot {
    private FeishuBot() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        try {
            run(
                    new Settings(System.getenv()),
                    new BufferedReader(new InputStreamReader(System.in, UTF_8)),
                    out::println);
        } catch (IllegalArgumentException badSetting) {
            System.err.println(badSetting.getMessage());
            System.exit(2);
        }
        System.exit(0); // The SDK's long connection cannot be closed.
    }

    static void run(Settings settings, BufferedReader input, Consumer<String> output)
            throws IOException, InterruptedException {
        String chat = settings.required("FEISHU_CHAT");
        Approvers approvers = Approvers.of(settings.approvers());

        FeishuMessenger feishu = FeishuMessenger.builder(settings.appId(), settings.appSecret())
                .baseUrl(settings.baseUrl())
                .build();
        try (Approvals approvals = Approvals.builder(feishu).build();
                ApprovalRun run = approvals.open("feishu-bot", chat, approvers)) {
            FeishuInbox inbox = FeishuInbox.of(approvals, feishu, message -> {
                if (message.addressesBot() && !message.text().isEmpty()) {
                    askAbout(message, approvals, approvers);
                }
            });
            try (Connection connection = Connection.open(settings, approvals::click, inbox)) {
                output.accept(connection.description());
                askAboutEachLine(run, input, output);
            }
        }
    }

    private static void askAbout(FeishuMessage message, Approvals approvals, Approvers approvers) {
        try (ApprovalRun run = approvals.open(message, approvers)) {
            run.progress("Asking whether the command may run");
            var request = ApprovalRequest.builder("bash").target(message.text()).build();
            Outcome outcome = run.ask(request).join();
            if (outcome.isApproved()) {
                run.report(request.id(), Execution.skipped("This example executes nothing."));
            }
            if (run.stoppedBy().isEmpty()) {
                String answer = "The outcome is **" + outcome.kind() + "**.";
                approvals.reply(message, Markdown.parse(answer)).join();
            }
        }
    }

    private static void askAboutEachLine(ApprovalRun run, BufferedReader input, Consumer<String> output)
            throws IOException, InterruptedException {
        output.accept("Type a command to ask about. Nothing is executed.");
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (!line.isBlank()) {
                Outcome outcome = run.askAndWait(
                        ApprovalRequest.builder("bash").target(line).build());
                output.accept((outcome.kind() + ": " + outcome.reason() + " " + outcome.comment()).strip());
            }
        }
    }
}
