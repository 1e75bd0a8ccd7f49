package io.github.approvalfsm.machine.card;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MessageStateTest {
    /** Tries every event in every state. */
    private static List<String> moves() {
        List<String> moves = new ArrayList<>();
        for (MessageState from : MessageState.values()) {
            for (MessageState.Event event : MessageState.Event.values()) {
                if (from.after(event) != from) {
                    moves.add("| `" + from + "` | `" + event + "` | `" + from.after(event) + "` |");
                }
            }
        }
        return moves;
    }

    @Test
    void exactlySevenOfThe24PairsOfStateAndEventMove() {
        assertThat(MessageState.values().length * MessageState.Event.values().length)
                .isEqualTo(24);
        assertThat(moves())
                .containsExactlyInAnyOrder(
                        "| `NOT_SENT` | `RESULT_LOST` | `MAYBE_SENT` |",
                        "| `NOT_SENT` | `CLICKED` | `MAYBE_SENT` |",
                        "| `NOT_SENT` | `SEND_LANDED` | `LIVE` |",
                        "| `NOT_SENT` | `REFUSED_FOR_GOOD` | `GONE` |",
                        "| `MAYBE_SENT` | `SEND_LANDED` | `LIVE` |",
                        "| `LIVE` | `FOUND_MISSING` | `GONE` |",
                        "| `LIVE` | `WORN_OUT` | `GONE` |");
    }

    @Test
    void theArchitecturePageHasTheSameMoves() throws IOException {
        List<String> rows = Pattern.compile("(?m)^(\\| `[A-Z_]+` ){3}\\|")
                .matcher(Files.readString(Path.of("../docs/internals/architecture.md")))
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(rows).containsExactlyInAnyOrderElementsOf(moves());
    }
}
