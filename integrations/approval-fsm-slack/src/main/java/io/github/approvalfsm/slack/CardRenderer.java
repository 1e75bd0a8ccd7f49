package io.github.approvalfsm.slack;

import io.github.approvalfsm.chat.ButtonValue;
import io.github.approvalfsm.chat.CardLayout;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.spi.CardView;
import java.time.ZoneId;
import java.util.Objects;

/**
 * Draws a view in Slack's Block Kit. To change only words, use {@link Wording}.
 *
 * <p>A renderer must keep every string of the view out of {@code mrkdwn}, show the request and an offered grant scope
 * whole, and draw buttons, in {@code actions} blocks, exactly when the view has a ticket. {@link CardLayout#of} gives all
 * that in the standard order and words. It should mention the approvers, in {@code mrkdwn} that it builds only from ids
 * whose shape it has checked. The messenger calls it again with a shorter view while the card is too large. In a new
 * card it sets the ids of {@code actions} blocks, and turns rich text's {@code user} elements into ids, which notify nobody.
 */
@FunctionalInterface
public interface CardRenderer {
    /**
     * Returns a JSON array of blocks. Called from many threads, and must not block. If it throws anything, the content
     * counts as refused.
     */
    String render(CardView view);

    /** Returns the built-in renderer, for one that builds on it. Deadlines are given in {@code zone}. */
    static CardRenderer standard(Wording wording, ZoneId zone) {
        Objects.requireNonNull(wording, "wording is null");
        Objects.requireNonNull(zone, "zone is null");
        return view -> StandardCard.json(CardLayout.of(view, wording, zone));
    }

    /** Returns the {@code value} that a button must carry. */
    static String buttonValue(String ticket, Decision decision) {
        return ButtonValue.of(ticket, decision).asText();
    }
}
