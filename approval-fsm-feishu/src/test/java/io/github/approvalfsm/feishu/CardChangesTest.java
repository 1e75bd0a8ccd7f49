package io.github.approvalfsm.feishu;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuCard.Panel;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** How a change reaches a card, from the request on. */
class CardChangesTest {
    @AutoClose
    final FakeFeishu feishu = FakeFeishu.builder().start();

    @Test
    void aSmallChangeIsOpenAndColouredAndALargeOneIsFolded() {
        FeishuCard card = show(edit().change("a · +0 −0", "a > b\n", "a < b\n").change("b.go", null, "x\n".repeat(30)));

        assertThat(card.panels("en_us"))
                .containsExactly(
                        new Panel("Edit a ⟦U+00B7⟧ +0 −0 · +1 −1", "-┊a > b\n+┊a < b", false, true),
                        new Panel("Create b.go · +30 −0", "@@ new file @@" + "\n+┊x".repeat(30), true, true));
        assertThat(card.json()).contains("```diff\\n-┊a > b");
    }

    @Test
    void aChangeThatCouldBeMarkupIsPlainAndKeepsItsIndentation() {
        FeishuCard card = show(edit().changeFragment("a.html", "\t<p>\n  a b", "\t<p>\n  <at id=all>"));

        assertThat(card.markup()).isEmpty();
        assertThat(card.panels("zh_cn"))
                .containsExactly(new Panel(
                        "替换片段 a.html · +1 −1", "@@ fragment @@\n ┊\t<p>\n-┊  a b\n+┊  <at id=all>", false, false));
        assertThat(card.json().replace('\u00A0', '_')).contains("\\n_┊___\\t<p>\\n-┊ _a b");
    }

    @Test
    void aFoldedPatchHasItsFilesInSight() {
        FeishuCard card =
                show(edit().argument("patch", "--- a/a.go\n+++ b/a.go\n@@ -1 +1,40 @@\n-x" + "\n+y".repeat(40)));

        assertThat(card.text("en_us")).contains("Files a.go · +40 −1");
        assertThat(card.panels("en_us")).extracting(Panel::folded).containsExactly(true);
    }

    @Test
    void aChangeThatIsTooLargeGoesAsAFileAndKeepsItsPathAndCounts() {
        FeishuCard card = show(edit().change("a.go", "old line\n".repeat(5000), "new line\n"));

        assertThat(card.text("en_us")).contains("Files a.go · +1 −5000");
        assertThat(feishu.chat("oc_a").files().get(0).content()).endsWith("-┊old line\n".repeat(5000) + "+┊new line\n");
    }

    private static ApprovalRequest.Builder edit() {
        return ApprovalRequest.builder("edit");
    }

    private FeishuCard show(ApprovalRequest.Builder request) {
        try (Approvals approvals =
                Approvals.builder(Views.messengerOf(feishu).build()).build()) {
            var unused = approvals.open("run", "oc_a", Approvers.anyone()).ask(request.build());
            return feishu.chat("oc_a").awaitCard(FeishuCard::hasButtons);
        }
    }
}
