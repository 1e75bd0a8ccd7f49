package io.github.approvalfsm.chat;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ClickHandlerTest {
    private static final Optional<Click> ALLOW =
            ButtonValue.of("ticket", Decision.ALLOW_ONCE).click("card", Operator.of("alice"), "");

    private final Deque<ClickResult> results = new ArrayDeque<>();
    private final ClickHandler handler =
            new ClickHandler(click -> results.remove(), Wording.in(Locale.ENGLISH), ClickHandlerTest.class);

    @Test
    void aCopyOfARefusedClickNeverReachesTheEngine() {
        results.add(ClickResult.refused(ClickResult.Reason.TOO_SOON));
        results.add(ClickResult.accepted(ClickResult.Progress.DECIDED));

        assertThat(told(ALLOW, "first")).contains("WARNING", "too soon");
        assertThat(told(ALLOW, "first")).contains("WARNING", "received before");
        assertThat(told(ALLOW, "second")).isEqualTo("SUCCESS Allowed.");
    }

    @Test
    void aDamagedButtonAndAFunctionThatThrowsAreWarnings() {
        assertThat(told(new ButtonValue("ticket", "maybe").click("card", Operator.of("alice"), ""), "first"))
                .contains("WARNING", "not recognised");
        assertThat(told(ALLOW, "second")).contains("WARNING", "unknown whether");
    }

    @Test
    void onlyAClickWithoutATicketOnAnUnknownCardMayBeTheHosts() {
        results.addAll(Collections.nCopies(2, ClickResult.refused(ClickResult.Reason.UNKNOWN_RUN)));
        Click withoutTicket = Click.onCard("card", "perm-1", Operator.of("alice"), Decision.REJECT);

        assertThat(handler.handle(ALLOW, "first").isOurs()).isTrue();
        assertThat(handler.handle(Optional.of(withoutTicket), "second").isOurs())
                .isFalse();
    }

    private String told(Optional<Click> click, String delivery) {
        Feedback feedback = handler.handle(click, delivery).feedback();
        return feedback.kind() + " " + feedback.text().joined("\n");
    }
}
