package io.github.approvalfsm.examples.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Timing;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DemoTest {
    @Test
    void withNoInputItPlaysTheWholeStory() throws Exception {
        String screen = play("", "en_us");

        assertThat(screen)
                .containsSubsequence(
                        "Target       rm -rf build",
                        "Approvers    @ou_alice",
                        "Waiting: 2 more",
                        "Toast: Allowed.",
                        "push --force",
                        "on the old card",
                        "Toast: Ignored: this request was already decided.",
                        "Toast: Rejected.",
                        "Tool         edit",
                        "Edit release/publish.go · +2 −1",
                        "┃ -┊        return nil",
                        "┃ +┊        return err",
                        "Which region gets the release first?",
                        "[ 2. West ]",
                        "ou_alice clicks 2. West",
                        "oc_oncall #",
                        "Escalated",
                        "ou_carol clicks Allow")
                .containsSubsequence(
                        "Allowed, but it failed", "Permission denied", "Comment      never force-push to main")
                .contains("region: West")
                .contains("perm-1 is APPROVED", "perm-3 is REJECTED", "perm-2 is APPROVED", "perm-4 is APPROVED");
        assertThat(screen)
                .containsSubsequence("Working", "Planning the release", "Task ended", "3 let through, 1 refused");
        String picture = Files.readString(Path.of("../../../README.md")).split("```(text)?\n", -1)[1];
        assertThat(withoutCodesAndTimes(screen))
                .containsSubsequence(withoutCodesAndTimes(picture).split("\n\n", -1));
    }

    @Test
    void stopEndsTheTaskUnlessABystanderPressesIt() throws Exception {
        String screen = play("bob stop\nallow\nＳｔｏｐ", "en_us");

        assertThat(screen)
                .containsSubsequence(
                        "ou_bob clicks Stop",
                        "perm-1 is APPROVED",
                        "ou_alice clicks Stop",
                        "Task stopped",
                        "Stopped by   @ou_alice")
                .contains("perm-2 is CANCELLED", "perm-3 is CANCELLED")
                .doesNotContain("asks a question");
    }

    @Test
    void typedClicksAndSlipsEachGetAnAnswer() throws Exception {
        String typed = String.join(
                "\n",
                "allow it later",
                "",
                "old a",
                "#99 a",
                "Bob ALLOW",
                "r " + "x".repeat(2000),
                "拒绝　" + "太危险了，".repeat(9),
                "ＱＵＩＴ");

        String screen = play(typed, "zh_cn");

        assertThat(screen)
                .containsSubsequence(
                        "That clicked nothing",
                        "no such card",
                        "no such card",
                        "你不是该请求的审批人",
                        "at most",
                        "太危险了，",
                        "任务已结束")
                .contains("perm-1 is REJECTED", "perm-2 is RUN_ENDED", "perm-3 is RUN_ENDED")
                .doesNotContain("APPROVED");
        assertThat(screen.lines().filter(line -> line.matches("[┌│├└].*")).map(Cells::width))
                .containsOnly(66);
    }

    @Test
    void allowTypedAtAQuestionIsOnlyWords() throws Exception {
        String screen = play("a\nr\na\nallow\nquit", "en_us");

        assertThat(screen)
                .containsSubsequence("They wrote: \"allow\"", "region: allow", "perm-4 is RUN_ENDED")
                .contains("Written      allow");
    }

    private static String withoutCodesAndTimes(String screen) {
        return screen.replaceAll("(Request {6}|Expires: )[^│]*", "$1");
    }

    private static String play(String typed, String language) throws Exception {
        StringWriter screen = new StringWriter();
        PrintWriter out = new PrintWriter(screen);
        Player player = new Player(new BufferedReader(new StringReader(typed)), out, Duration.ZERO);
        List<Timing> pauses = List.of(Timing.WRITE_SPACING, Timing.DOUBLE_TAP);
        Demo.play(player, out, new CardDrawing(language, false), Duration.ofMillis(200), engine -> {
            pauses.forEach(pause -> engine.timing(pause, Duration.ZERO));
            engine.timing(Timing.CLICK_PAUSE, Duration.ofMillis(50));
        });
        return screen.toString();
    }
}
