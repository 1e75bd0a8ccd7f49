package io.github.approvalfsm.feishu;

import io.github.approvalfsm.chat.ButtonValue;
import io.github.approvalfsm.chat.CardLayout;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.card.StandardCard;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.spi.CardView;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;

/**
 * Draws a view as a card in Feishu's JSON 2.0. To change only words, use {@link Wording}.
 *
 * <p>A renderer must put every string of the view in {@code plain_text}, show the request and an offered grant scope
 * whole (with {@code target()}, or with {@code parts()} and {@code file()}), and draw buttons exactly when the view has
 * a ticket. {@link CardLayout#of} gives all that in the standard order and words. It should mention the approvers,
 * with markup built only from ids whose shape it has checked. The messenger does the rest: it calls again with a
 * shorter view while the card is too large, and with fewer approvers if the platform refuses the card; it sets
 * {@code update_multi}, turns forwarding off, and adds the notice to a masked card.
 */
@FunctionalInterface
public interface CardRenderer {
    /**
     * Returns the card's JSON, with {@code "schema": "2.0"} and {@code body.elements}. Called from many threads, and
     * must not block. If it throws anything, the content counts as refused.
     */
    String render(CardView view);

    /** Returns the built-in renderer, for one that builds on it. Deadlines are given in {@code zone}. */
    static CardRenderer standard(Wording wording, ZoneId zone) {
        Objects.requireNonNull(wording, "wording is null");
        Objects.requireNonNull(zone, "zone is null");
        return view -> StandardCard.json(CardLayout.of(view, wording, zone));
    }

    /** Returns the {@code value} that the callback behaviour of a button must carry. */
    static Map<String, String> buttonValue(String ticket, Decision decision) {
        return ButtonValue.of(ticket, decision).asMap();
    }
}
