package io.github.approvalfsm.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TransitionsTest {
    private static List<String> allowedMoves() {
        List<String> moves = new ArrayList<>();
        for (RequestState from : RequestState.values()) {
            for (RequestState to : RequestState.values()) {
                if (Transitions.allows(from, to)) {
                    moves.add(from + " --> " + to);
                }
            }
        }
        return moves;
    }

    @Test
    void exactlyNineOfThe36PairsAreAllowed() {
        assertThat(RequestState.values()).hasSize(6);
        assertThat(allowedMoves())
                .containsExactlyInAnyOrder(
                        "QUEUED --> DISPLAYING_PENDING",
                        "QUEUED --> ARCHIVED",
                        "DISPLAYING_PENDING --> RESOLVING",
                        "DISPLAYING_PENDING --> ARCHIVED",
                        "RESOLVING --> RESOLVED_APPROVED",
                        "RESOLVING --> RESOLVED_REJECTED",
                        "RESOLVING --> ARCHIVED",
                        "RESOLVED_APPROVED --> ARCHIVED",
                        "RESOLVED_REJECTED --> ARCHIVED");
    }

    @Test
    void theManualsDiagramIsTheTable() throws IOException {
        String page = Files.readString(Path.of("../docs/how-it-works.md"));
        List<String> drawn = Pattern.compile("[A-Z_]+ --> [A-Z_]+")
                .matcher(page)
                .results()
                .map(move -> move.group())
                .toList();
        assertThat(drawn).containsExactlyInAnyOrderElementsOf(allowedMoves());
    }

    @Test
    void aForbiddenMoveChangesNothing() {
        Ledger run = new Ledger(new Settings("i", false, true, 1, 1, Step.NEVER, Map.of()), new RunId("r", "g"), 0, 0);
        Request request = new Request("1", 1, null, Moment.NEVER, null);
        assertThatThrownBy(() -> request.moveTo(RequestState.RESOLVED_APPROVED, run))
                .hasMessage("no move from QUEUED to RESOLVED_APPROVED");
        assertThat(request.state()).isEqualTo(RequestState.QUEUED);
        assertThat(run.version).isZero();
    }
}
