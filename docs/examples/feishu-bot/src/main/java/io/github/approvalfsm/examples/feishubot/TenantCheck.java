package io.github.approvalfsm.examples.feishubot;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessenger;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Objects;
import java.util.stream.Stream;

/** Tries each {@link Assumption} on a real app, and prints which hold. It exits with 1 if any fails. */
public final class TenantCheck {
    private TenantCheck() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        PrintStream out = new PrintStream(System.out, true, UTF_8);
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Terminal terminal = new Terminal() {
            @Override
            public void print(String line) {
                out.println(line);
            }

            @Override
            public String ask(String question) throws IOException {
                out.println("> " + question);
                return Objects.requireNonNullElse(in.readLine(), "");
            }
        };
        try {
            // The SDK's long connection cannot be closed, so the JVM is ended either way.
            System.exit(run(new Settings(System.getenv()), terminal).count(Findings.Verdict.FAILS) == 0 ? 0 : 1);
        } catch (IllegalArgumentException badSetting) {
            System.err.println(badSetting.getMessage());
            System.exit(2);
        }
    }

    static Findings run(Settings settings, Terminal terminal) throws IOException, InterruptedException {
        FeishuMessenger messenger = settings.messenger().build();
        String address = settings.required("FEISHU_CHAT");
        messenger.checkChat(address);
        String person = Stream.of(settings.approvers()).findFirst().orElse("");
        if (!person.matches("ou_\\w+")) {
            throw new IllegalArgumentException("FEISHU_APPROVERS must start with your own open id, ou_...");
        }
        TestChat chat = new TestChat(messenger, address, person, terminal);
        Findings findings = new Findings(terminal);
        PersonChecks personChecks = new PersonChecks(chat, findings, terminal);

        terminal.print("This posts about 15 messages to " + address + ". Nothing is executed.");
        if (new ApiChecks(settings, chat, findings).run()) {
            try (Approvals approvals = Approvals.builder(messenger).build();
                    Connection connection = Connection.open(
                            settings,
                            personChecks::onClick,
                            FeishuInbox.of(approvals, messenger, personChecks::onMessage))) {
                terminal.print(connection.description());
                personChecks.run();
            } finally {
                chat.endAll();
            }
        }
        findings.printSummary();
        return findings;
    }
}
