package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.spi.AuditEvent;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SeenChangesTest {
    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    @Test
    void theCardShowsTheMaskedDiffAndTheAuditTrailHasTheOriginals() {
        String after = "DB_PASSWORD=Xk29fjq0Lm\n";
        kit.approvals()
                .open("r", "chat", Approvers.anyone())
                .ask(ApprovalRequest.builder("edit")
                        .change(".env", "A=1\n", after)
                        .build());

        SeenCard card = kit.chat("chat").awaitPending();

        assertThat(card.changes())
                .extracting(RequestPart::name, RequestPart::text)
                .containsExactly(tuple(".env", "-┊A=1\n+┊DB_PASSWORD=‹masked 10›"));
        assertThat(card.arguments()).isEmpty();
        kit.assertThat(card).shows("-┊A=1").doesNotShow("Xk29fjq0Lm");
        assertThat(kit.awaitEvent(AuditEvent.Asked.class).toMap().get("request"))
                .asInstanceOf(MAP)
                .containsEntry(
                        "changes", List.of(Map.of("kind", "EDIT", "path", ".env", "before", "A=1\n", "after", after)));
    }
}
