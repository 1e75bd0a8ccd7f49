package io.github.approvalfsm.examples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.testkit.FakeFeishu;
import java.io.BufferedReader;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Run it from the root with {@code mvn -q -Pdemo compile}. Add {@code -Duser.language=zh} for the Chinese card. */
public final class Demo {
    static final String CHAT = "oc_team";
    static final String ON_CALL_CHAT = "oc_oncall";

    private Demo() {}

    public static void main(String[] args) throws IOException, InterruptedException, ReflectiveOperationException {
        boolean terminal = atTerminal();
        // System.out would print ? for Chinese and for the frame under LC_ALL=C.
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        boolean chinese =
                System.getProperty("user.language", "").toLowerCase(Locale.ROOT).startsWith("zh");
        CardDrawing drawing =
                new CardDrawing(chinese ? "zh_cn" : "en_us", terminal && System.getenv("NO_COLOR") == null);
        Duration doubleTapWindow = Timing.DOUBLE_TAP.byDefault().plusMillis(50);
        Player player = new Player(new BufferedReader(new InputStreamReader(System.in, UTF_8)), out, doubleTapWindow);
        if (!terminal) {
            player.playByItself();
        }
        play(player, out, drawing, Duration.ofSeconds(3), engine -> {});
    }

    static void play(
            Player player,
            PrintWriter out,
            CardDrawing drawing,
            Duration escalateAfter,
            Consumer<Approvals.Builder> tuning)
            throws IOException, InterruptedException {
        out.println("An agent asks for three tools, puts a question, and asks for a fourth, which alice leaves");
        out.println("to the person on call. The cards go to a fake Feishu on 127.0.0.1, and each");
        out.println("click comes back over HTTP, signed and encrypted. No tool is really run.");
        // A cold JVM on a busy machine can need more than Feishu's 3 s for its first click.
        Duration slow = Duration.ofSeconds(20);
        FakeFeishu.Builder platform =
                FakeFeishu.builder().encryptKey("demo").callbackTimeout(slow).patience(slow);
        try (FakeFeishu feishu = platform.start();
                Bot bot = new Bot(feishu, tuning)) {
            feishu.sendCallbacksTo(bot.callbackAddress());
            ApprovalRun run =
                    bot.approvals().open("demo", CHAT, Approvers.of(Command.APPROVER), Origin.of("Release 1.4"));
            ChatWindow window = new ChatWindow(feishu.chat(CHAT), feishu.chat(ON_CALL_CHAT), run, drawing, out);
            TaskPane task = new TaskPane(feishu.chat(CHAT), drawing, out);
            out.println("agent: plans the release, and after 3 s its run gets a task card");
            run.progress("Planning the release");
            task.drawProgress();
            CompletableFuture<Void> agent = new Agent(run, escalateAfter, window::post).start();
            for (Optional<String> shown = window.catchUp(agent); shown.isPresent(); shown = window.catchUp(agent)) {
                task.drawProgress();
                Optional<Command> command = player.next(shown.get());
                if (command.isEmpty()) {
                    run.close("the user quit");
                } else if (command.get().card() == Command.TASK) {
                    task.stop(command.get().person());
                } else {
                    window.perform(command.get());
                }
            }
            agent.join();
            run.close();
            task.drawEnd();
        }
    }

    /** From JDK 22 on there may be a console with no terminal, and the method that tells is missing from 17. */
    private static boolean atTerminal() throws ReflectiveOperationException {
        Optional<Console> console = Optional.ofNullable(System.console());
        return console.isPresent()
                && (Runtime.version().feature() < 22
                        || (boolean) Console.class.getMethod("isTerminal").invoke(console.get()));
    }
}
