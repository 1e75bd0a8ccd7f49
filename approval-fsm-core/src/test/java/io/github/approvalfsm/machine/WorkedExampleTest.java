package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plays the timeline that opens the architecture page. */
class WorkedExampleTest {
    private final Driver run = Driver.local();

    @Test
    void aLostSendAClickAndTwoRepaints() throws IOException {
        run.ask("1").advance(2_000).loseResult();
        run.untilNextWrite().land();
        run.untilNextWrite().land();
        assertThat(run.advance(8_000 - run.time).clickAllow().isAccepted()).isTrue();
        assertThat(run.outcome("1").isApproved()).isTrue();
        run.settle();

        assertThat(run.timeline())
                .containsExactly(
                        "0 1 buttons",
                        "2260 1 buttons",
                        "2510 1 buttons",
                        "8500 1 APPROVED",
                        "12000 1 APPROVED",
                        "32000 1 APPROVED");
        assertThat(run.writes.get(1).idempotencyKey())
                .isEqualTo(run.writes.get(0).idempotencyKey());
        assertThat(writesOnThePage())
                .isEqualTo(IntStream.range(0, run.writes.size())
                        .mapToObj(
                                i -> run.writeTimes.get(i) + (run.writes.get(i).cardId() == null ? " Send" : " Update"))
                        .toList());
    }

    private static List<String> writesOnThePage() throws IOException {
        return Pattern.compile("(?m)^\\| ([\\d,]+) \\|.*\\| (Send|Update) \\|")
                .matcher(Files.readString(Path.of("../docs/internals/architecture.md")))
                .results()
                .map(row -> row.group(1).replace(",", "") + " " + row.group(2))
                .toList();
    }
}
