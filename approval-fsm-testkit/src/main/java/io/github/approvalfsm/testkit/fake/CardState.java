package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.spi.CardView;
import java.time.Instant;

/** What a card showed from one moment on. */
public record CardState(String chat, String cardId, CardView view, Instant shownAt) {
    public boolean isTask() {
        return view.face() instanceof CardView.Task;
    }
}
