package io.github.approvalfsm.examples.feishubot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URI;
import java.util.function.Consumer;

/** Asks in a chat about each line of its input, and prints the outcome. It never executes anything. */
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
        String appId = settings.required("FEISHU_APP_ID");
        String appSecret = settings.required("FEISHU_APP_SECRET");
        String chat = settings.required("FEISHU_CHAT");
        Approvers approvers = Approvers.of(settings.required("FEISHU_APPROVERS").split("[,，\\s]+"));
        URI baseUrl = settings.optional("FEISHU_BASE_URL").map(URI::create).orElse(FeishuMessenger.FEISHU);

        FeishuMessenger feishu =
                FeishuMessenger.builder(appId, appSecret).baseUrl(baseUrl).build();
        try (Approvals approvals = Approvals.builder(feishu).build();
                ApprovalRun run = approvals.open("feishu-bot", chat, approvers)) {
            Consumer<String> messages = settings.optional("FEISHU_BOT_OPEN_ID")
                    .map(bot -> Messages.decide(bot, run, chat, output))
                    .orElse(event -> {});
            if (settings.optional("FEISHU_VERIFICATION_TOKEN").isEmpty()) {
                LongConnection.start(appId, appSecret, baseUrl, approvals, messages);
                askAboutEachLine(run, input, output);
                return;
            }
            HttpServer server = Webhook.start(settings, approvals, messages);
            try {
                output.accept(
                        "Callbacks: http://127.0.0.1:" + server.getAddress().getPort() + Webhook.PATH);
                askAboutEachLine(run, input, output);
            } finally {
                server.stop(1); // Time for the last click's toast.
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
