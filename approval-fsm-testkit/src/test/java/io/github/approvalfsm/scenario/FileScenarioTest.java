package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.Messenger.Extra;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A request that is too large for a card. */
class FileScenarioTest extends Scenario {
    private static final String SQL = "INSERT INTO t VALUES (1);\n".repeat(100);

    @Test
    void theButtonsComeOnlyAfterTheMaskedFile() {
        kit.messenger().refuseOver(2_000);
        try (Barrier held = kit.messenger().block(Extra.FILES)) {
            open().ask(large("1").argument("password", "hunter2hunter2").build());
            held.awaitEntered();
            kit.settle();
            assertThat(chat().cards()).isEmpty();
        }

        assertThat(chat().awaitPending("1").file().orElseThrow().content())
                .contains(SQL)
                .doesNotContain("hunter2");
    }

    @Test
    void lostRepliesGiveOneFileAndOneCard() {
        kit.messenger().refuseOver(2_000);
        kit.messenger().failNext(Extra.FILES, Kind.TRANSIENT);
        kit.messenger().loseNextReply(Extra.FILES);
        try (Barrier held = kit.messenger().block(Extra.FILES)) {
            open().ask(large("1").build());
            held.awaitEntered();
            kit.messenger().loseNextReply();
        }
        kit.settle();

        assertThat(chat().files()).hasSize(1);
        assertThat(chat().cards())
                .singleElement()
                .matches(card -> card.hasButtons() && card.file().isPresent());
    }

    @ParameterizedTest
    @EnumSource(names = {"PERMANENT", "CONTENT_REFUSED"})
    void aFailedUploadEndsThatRequestAloneAndTheChatAndTheModelAreTold(Kind kind) {
        kit.messenger().refuseOver(2_000);
        Barrier held = kit.messenger().block(Extra.FILES);
        kit.messenger().failNext(Extra.FILES, kind);
        ApprovalRun run = open();
        var outcome = run.ask(large("1").build());
        held.awaitEntered();
        run.ask(request("2"));
        held.release();
        kit.advance(Duration.ofSeconds(1));

        kit.assertThat(kit.await(outcome)).hasKind(Outcome.Kind.UNDELIVERABLE).hasCause(Cause.TOO_LARGE);
        assertThat(kit.await(outcome).messageForModel()).contains("Ask for less");
        kit.assertThat(chat().card("1")).isFinished("1", Outcome.Kind.UNDELIVERABLE);
        kit.assertThat(chat().card("2")).isPending("2");
    }

    @Test
    void withoutFilesTheRequestIsTooLarge() {
        kit.messenger().limitExtrasTo();
        kit.messenger().refuseOver(2_000);

        kit.assertThat(kit.await(open().ask(large("1").build()))).hasCause(Cause.TOO_LARGE);
        kit.assertThat(chat().awaitFinished("1")).hasNoButtons();
    }

    @Test
    void aContentFilterEarnsNoFile() {
        kit.messenger().refuseText("INSERT");

        kit.assertThat(kit.await(open().ask(large("1").build()))).hasCause(Cause.UNDELIVERABLE);
        assertThat(chat().files()).isEmpty();
    }

    @Test
    void eachChatGetsItsOwnFile() {
        kit.messenger().refuseOver(2_000);
        ApprovalRun run = open();
        run.ask(request("1"));
        run.ask(large("2").alsoIn("direct").build());
        chat().awaitPending("1").approve("alice");
        kit.settle();

        kit.assertThat(chat().card("1")).isFinished("1", Outcome.Kind.APPROVED);
        assertThat(List.of(chat().card(), kit.chat("direct").card()))
                .allMatch(card -> card.hasButtons() && card.file().isPresent());
    }

    @Test
    void aRequestThatEndsDuringItsUploadGetsANoticeAndNeverButtons() {
        kit.messenger().refuseOver(2_000);
        ApprovalRun run = open();
        try (Barrier held = kit.messenger().block(Extra.FILES)) {
            run.ask(large("1").build());
            held.awaitEntered();
            run.cancel("1");
        }
        kit.settle();

        assertThat(chat().history()).noneMatch(SeenCard::hasButtons);
        kit.assertThat(chat().card()).isFinished("1", Outcome.Kind.CANCELLED);
    }

    @Test
    void aCardThatReplacesARecalledOneStillHasItsFile() {
        kit.messenger().refuseOver(2_000);
        ApprovalRun run = open();
        run.ask(large("1").build());
        chat().awaitPending("1").recall();
        run.ask(request("2"));

        assertThat(chat().awaitPending("1").file().orElseThrow().content()).contains(SQL);
    }

    @Test
    void textOverTheLimitLeavesANotice() {
        var outcome = open().ask(bash("1")
                .argument("content", "x".repeat(Limits.TEXT_BYTES + 1))
                .build());

        kit.assertThat(kit.await(outcome)).hasCause(Cause.TOO_LARGE);
        kit.assertThat(chat().awaitFinished("1")).hasNoButtons();
    }

    private static ApprovalRequest.Builder large(String id) {
        return ApprovalRequest.builder("write_file").id(id).argument("content", SQL);
    }
}
