package io.github.approvalfsm.acp;

import static io.github.approvalfsm.model.Execution.Status.SKIPPED;
import static io.github.approvalfsm.model.Execution.Status.SUCCEEDED;
import static io.github.approvalfsm.model.TextChange.Kind.DELETED_FILE;
import static io.github.approvalfsm.model.TextChange.Kind.EDIT;
import static io.github.approvalfsm.model.TextChange.Kind.FRAGMENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.TextChange;
import io.github.approvalfsm.spi.AuditEvent;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls that do several things to files, as Codex reports them. */
class PatchesTest extends AgentFixture {
    private static final String EDIT_A = diff("update", "a", "x=1\\n", "x=2\\n");
    private static final String DELETE_B = diff("delete", "b", "precious\\n", "");

    @BeforeEach
    void writeFiles() throws Exception {
        Files.writeString(repo.resolve("a"), "x=1\ny=1\n");
        Files.writeString(repo.resolve("b"), "precious\n");
        Files.writeString(repo.resolve("twin"), "x=1\nx=1\n");
    }

    @Test
    void eachKindIsAskedAndTheCallRunsOnlyAfterTheLast() throws Exception {
        patch(ToolPolicy.askAlways(), "a b", EDIT_A, DELETE_B);

        ApprovalRequest first = pendingRequest();
        assertThat(first.tool()).isEqualTo("edit");
        assertThat(first.details()).endsWith("edit, delete");
        assertThat(first.changes()).containsExactly(new TextChange(EDIT, "a", "x=1\ny=1\n", "x=2\ny=1\n"));
        pending().approve(ALICE);
        assertThat(pendingRequest().changes()).containsExactly(new TextChange(DELETED_FILE, "b", "precious\n", ""));
        roundTrip();
        pending().approve(ALICE);

        assertThat(resultOf(0)).isEqualTo(ALLOWED);
        updateCall("c0", "'status':'completed'");
        finish("end_turn");
        assertThat(reports()).containsExactly(SUCCEEDED, SUCCEEDED);
    }

    @Test
    void oneRejectedPartRejectsAllAndTheAllowedOneSaysThatItDidNotRun() throws Exception {
        patch(ToolPolicy.askAlways(), "a b", EDIT_A, DELETE_B);

        pending().approve(ALICE);
        pending().reject(ALICE);

        assertThat(resultOf(0)).isEqualTo(REJECTED);
        assertThat(reports()).containsExactly(SKIPPED);
        assertThat(finish("cancelled").stop()).isEqualTo(AcpResult.Stop.FINISHED);
    }

    @Test
    void nobodyIsAskedAboutAPatchThatHasADeniedPart() throws Exception {
        patch(ToolPolicy.askAlways().deny("delete"), "a b", EDIT_A, DELETE_B);

        assertThat(resultOf(0)).isEqualTo(REJECTED);
        assertThat(unasked()).extracting(event -> event.request().tool()).containsExactly("delete");
        assertThat(kit.events(AuditEvent.Asked.class)).isEmpty();
    }

    @Test
    void aMoveOverAFileShowsThatTheSourceGoesAndWhatIsLost() throws Exception {
        patch(ToolPolicy.askAlways(), "a b", diff("update", "b", "", ""));

        assertThat(pendingRequest().operation()).isEqualTo("Move a to b");
        pending().approve(ALICE);

        assertThat(pendingRequest().tool()).isEqualTo("delete");
        assertThat(pendingRequest().changes()).containsExactly(new TextChange(DELETED_FILE, "b", "precious\n", ""));
    }

    @Test
    void aHunkThatFitsInTwoPlacesStaysAFragment() throws Exception {
        patch(ToolPolicy.askAlways(), "twin", diff("update", "twin", "x=1\\n", "x=2\\n"));

        assertThat(pendingRequest().changes()).containsExactly(new TextChange(FRAGMENT, "twin", "x=1\n", "x=2\n"));
    }

    /** A location without a diff is either the source of a move or a change that Codex left out. */
    @ParameterizedTest
    @CsvSource({"a b, a", "twin a, a", "b, b", "a, ''"})
    void aPatchThatIsNotWhollyReportedIsRefused(String locations, String edited) throws Exception {
        patch(
                ToolPolicy.askAlways().allowIf(call -> true),
                locations,
                edited.isEmpty() ? "" : diff("update", edited, "x=1\\n", "x=2\\n"));

        assertIsRefusedUnasked(0, Profile.NO_CHANGE);
    }

    private void patch(ToolPolicy policy, String paths, String... diffs) throws Exception {
        beginAs(CODEX, policy);
        String locations = Stream.of(paths.split(" "))
                .map(path -> "{'path':'" + path + "'}")
                .collect(Collectors.joining(","));
        ask(0, "'kind':'edit','locations':[" + locations + "],'content':[" + String.join(",", diffs) + "]");
    }

    private static String diff(String mark, String path, String before, String after) {
        return "{'type':'diff','path':'%s','oldText':'%s','newText':'%s','_meta':{'kind':'%s'}}"
                .formatted(path, before, after, mark);
    }
}
