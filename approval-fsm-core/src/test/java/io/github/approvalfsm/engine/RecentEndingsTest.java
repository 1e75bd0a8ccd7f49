package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RecentEnding;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecentEndingsTest extends RealEngineTestBase {
    @Test
    void anEndingOutlastsItsRunInItsOwnChat() {
        approvals = builder.build();
        askIn("chat");
        allow("chat");
        approvals.find("chat").orElseThrow().close();
        assertThat(approvals.recentEnding("chat", "1")).map(RecentEnding::kind).contains(Outcome.Kind.APPROVED);
        assertThat(approvals.recentEnding("other", "1")).isEmpty();
    }

    @Test
    void endingsAreForgottenByAgeAndByNumber() {
        approvals = builder.build();
        RecentEndings endings = new RecentEndings();
        Outcome outcome = new Outcome(
                "1", Outcome.Kind.EXPIRED, Cause.EXPIRED, Optional.empty(), List.of(), "", "", Instant.EPOCH);
        endings.add(
                0,
                IntStream.rangeClosed(0, RecentEndings.MOST)
                        .mapToObj(i -> "chat" + i)
                        .toList(),
                outcome);
        assertThat(endings.find(0, "chat0", "1")).isEmpty();
        assertThat(endings.find(599_999, "chat1", "1")).isPresent();
        assertThat(endings.find(600_000, "chat1", "1")).isEmpty();
    }
}
