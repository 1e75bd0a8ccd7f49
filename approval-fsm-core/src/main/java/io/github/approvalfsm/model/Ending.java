package io.github.approvalfsm.model;

import java.time.Instant;

/** How a {@link Prompt} ended: a request with an {@link Outcome}, and a question with an {@link Answer}. */
public sealed interface Ending permits Outcome, Answer {
    /** Returns what ended it. */
    Cause cause();

    /** Returns when it ended. */
    Instant at();

    /** Returns English text to give a model as the tool's result. */
    String messageForModel();
}
