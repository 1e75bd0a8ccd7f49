package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.spi.CardView;

/** What a card tries next after the platform has refused its content. */
final class ContentRefusal {
    private ContentRefusal() {}

    /** Changes the content so that the next write differs. Returns false if even a bare face was refused. */
    static boolean mend(
            CardRules rules,
            CardContent content,
            Entry subject,
            CardView refused,
            WriteResult.Refused refusal,
            boolean cardMayExist) {
        if (refused.ticket().isEmpty()) {
            return content.shed(subject);
        }
        if (subject.isOffered() && (refusal.tooLarge() || !content.shedBesideButtons())) {
            // Buttons never stand beside part of a request, and the card must keep its earlier requests whole.
            boolean fileWouldHelp = refusal.tooLarge() && rules.takesFiles() && !subject.hasFile();
            if (content.hasHistory() || (fileWouldHelp && cardMayExist)) {
                subject.moveOn();
            } else if (fileWouldHelp) {
                subject.moveTextToFile();
            } else {
                subject.fail(new Entry.Failure(
                        refusal.tooLarge() ? Cause.TOO_LARGE : Cause.UNDELIVERABLE, refusal.error(), true));
            }
        }
        return true;
    }
}
