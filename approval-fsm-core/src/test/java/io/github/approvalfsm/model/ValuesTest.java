package io.github.approvalfsm.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValuesTest {
    private static final String TOO_LONG = "x".repeat(257);

    @Test
    void badValuesAreRefusedByName() {
        ApprovalRequest.Builder request = ApprovalRequest.builder("bash");
        assertThatThrownBy(() -> ApprovalRequest.builder(null)).hasMessage("tool is null");
        assertThatThrownBy(() -> ApprovalRequest.builder("\u3000")).hasMessage("tool is blank");
        assertThatThrownBy(() -> request.id(TOO_LONG)).hasMessage("request id has 257 characters; the limit is 256");
        assertThatThrownBy(() -> request.target(null)).hasMessage("target is null");
        assertThatThrownBy(() -> request.grantScope(" ")).hasMessage("grantScope is blank");
        assertThatThrownBy(() -> request.timeout(Duration.ZERO)).hasMessageStartingWith("timeout must be between");
        assertThatThrownBy(() -> request.timeout(Duration.ofSeconds(Long.MAX_VALUE)))
                .hasMessageContaining("365 days");
        assertThatThrownBy(() -> Operator.of("alice", TOO_LONG)).hasMessageStartingWith("operator id has 257");
        assertThatThrownBy(() -> Approvers.of()).hasMessageStartingWith("approvers is empty");
        assertThatThrownBy(() -> Approvers.of("alice", "")).hasMessage("approver id is blank");
    }

    @Test
    void anImpossibleCountIsRefusedWhenItIsBuilt() {
        assertThatThrownBy(() -> Approvers.of("alice", " alice ").requiring(2)).hasMessageContaining("impossible");
        assertThatThrownBy(() -> Approvers.anyone().requiring(0)).hasMessageContaining("impossible");
        assertThat(Approvers.of("alice", "bob").requiring(2).required()).isEqualTo(2);
    }

    @Test
    void spacesAroundAnIdDoNotMatter() {
        assertThat(Approvers.of("alice, bob\u3000".split(",")).includes(Operator.of("", " bob")))
                .isTrue();
        assertThat(Approvers.of("alice").includes(Operator.of("Alice"))).isFalse();
    }

    @Test
    void madeIdsAreShortAndDoNotRepeat() {
        Set<String> ids = Stream.generate(
                        () -> ApprovalRequest.builder("bash").build().id())
                .limit(200_000)
                .collect(Collectors.toSet());
        assertThat(ids.size()).isEqualTo(200_000);
        assertThat(ids.iterator().next()).matches("[0-9a-z]{6}");
    }

    @Test
    void anExcerptCountsCodePointsAndNeverSplitsOne() {
        assertThat(Excerpt.of("😀😀😀😀").shortenedTo(3).shortenedTo(1).marked())
                .isEqualTo("😀…[+3]");
        assertThat(Excerpt.of("😀😀").shortenedTo(2).marked()).isEqualTo("😀😀");
    }

    @Test
    void eachOutcomeHasItsOwnSentenceForAModel() {
        Map<Outcome.Kind, String> sentences = new EnumMap<>(Outcome.Kind.class);
        for (Outcome.Kind kind : Outcome.Kind.values()) {
            sentences.put(
                    kind,
                    new Outcome(
                                    "id-7",
                                    kind,
                                    Cause.DECIDED,
                                    Optional.empty(),
                                    List.of(Operator.of("ou_alice")),
                                    "use \"make\"",
                                    "code 230002",
                                    Instant.EPOCH)
                            .messageForModel());
        }
        assertThat(sentences.values())
                .doesNotHaveDuplicates()
                .allSatisfy(sentence -> assertThat(sentence).doesNotContain("id-7", "ou_alice", "230002"));
        assertThat(sentences.get(Outcome.Kind.REJECTED))
                .startsWith("A person rejected")
                .contains("\"use \\\"make\\\"\"");
        assertThat(sentences.remove(Outcome.Kind.REJECTED))
                .contains("Follow that reason", "ask for approval again")
                .doesNotContain("another way");
        assertThat(sentences.remove(Outcome.Kind.APPROVED)).doesNotContain("another way");
        assertThat(sentences.values())
                .allSatisfy(sentence -> assertThat(sentence).endsWith("the same end another way."));
    }

    @Test
    void aRejectionWithoutAReasonForbidsADetour() {
        Outcome rejected = new Outcome(
                "id", Outcome.Kind.REJECTED, Cause.DECIDED, Optional.empty(), List.of(), "", "", Instant.EPOCH);

        assertThat(rejected.messageForModel())
                .isEqualTo(
                        "A person rejected this action, so it was not run. Do not try to reach the same end another way.");
    }
}
