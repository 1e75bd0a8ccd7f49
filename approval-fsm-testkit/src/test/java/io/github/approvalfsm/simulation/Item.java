package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One request in a picture, as its subject or in its history.
 *
 * @param ask null if the picture leaves its id out, or gives one that was never asked
 * @param text null if the picture leaves it out
 */
record Item(String id, Ask ask, RequestText text, CardView.Face face) {
    static List<Item> allOf(CardView view, RunLife run) {
        List<Item> items = new ArrayList<>(1 + view.history().size());
        items.add(of(run, view.requestId(), view.text(), view.face()));
        for (CardView.Past past : view.history()) {
            items.add(of(run, past.requestId(), past.text(), past.result()));
        }
        return items;
    }

    private static Item of(RunLife run, String id, Optional<RequestText> text, CardView.Face face) {
        return new Item(id, run.byId.get(id), text.orElse(null), face);
    }

    String comment() {
        return face instanceof CardView.Finished finished ? finished.comment().kept() : "";
    }

    /** Returns how the tool went, or null. */
    CardView.Report report() {
        return face instanceof CardView.Finished finished ? finished.report().orElse(null) : null;
    }

    String note() {
        return report() == null ? "" : report().note().kept();
    }

    boolean pointsToFile() {
        return text != null && text.file().isPresent();
    }

    int mentionsOf(String part) {
        return (text != null
                                && text.parts().stream()
                                        .anyMatch(each -> each.text().contains(part))
                        ? 1
                        : 0)
                + (comment().contains(part) ? 1 : 0)
                + (note().contains(part) ? 1 : 0);
    }
}
