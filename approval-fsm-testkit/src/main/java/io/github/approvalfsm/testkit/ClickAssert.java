package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.testkit.time.Timeline;
import java.util.Optional;

/** Assertions on the answer to a click or a typed decision. */
public final class ClickAssert extends TimelineAssert<ClickAssert, ClickResult> {
    ClickAssert(ClickResult actual, Timeline timeline) {
        super(actual, ClickAssert.class, timeline);
    }

    /** Checks that the click counted. */
    public ClickAssert isAccepted() {
        return has("accepted", ClickResult::isAccepted, true);
    }

    /** Checks that the click counted, and how far it took its request. */
    public ClickAssert isAccepted(ClickResult.Progress progress) {
        return has("the progress", ClickResult::progress, Optional.of(progress));
    }

    /** Checks that the click was refused, and why. */
    public ClickAssert isRefused(ClickResult.Reason refusal) {
        return has("the reason", ClickResult::reason, Optional.of(refusal));
    }
}
