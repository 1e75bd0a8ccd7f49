package io.github.approvalfsm.machine.requests;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.RequestState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TransitionsTest {
    private static List<String> allowedMoves() {
        List<String> moves = new ArrayList<>();
        for (RequestState from : RequestState.values()) {
            for (RequestState to : RequestState.values()) {
                if (Arrays.stream(Trigger.values()).anyMatch(trigger -> Transitions.next(from, trigger) == to)) {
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
        String page = Files.readString(Path.of("../docs/internals/architecture.md"));
        List<String> drawn = Pattern.compile("[A-Z_]+ --> [A-Z_]+")
                .matcher(page)
                .results()
                .map(move -> move.group())
                .toList();
        assertThat(drawn).containsExactlyInAnyOrderElementsOf(allowedMoves());
    }

    @Test
    void aForbiddenMoveChangesNothing() {
        Request request = new Request("1", 1, null);
        assertThat(request.move(Trigger.CONFIRM_APPROVAL)).isFalse();
        assertThat(request.state()).isEqualTo(RequestState.QUEUED);
    }
}
