package io.github.approvalfsm.feishu.api;

import java.util.concurrent.CompletionException;

/** Marks a failure that came before a message left this process, so that the write surely did not land. */
final class NotSent extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotSent(Throwable failure) {
        super(null, causeOf(failure), false, false);
    }

    /** Returns the failure itself, without this mark or a future's wrapper. */
    static Throwable causeOf(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null && (failure instanceof CompletionException || failure instanceof NotSent)
                ? causeOf(cause)
                : failure;
    }

    static boolean marks(Throwable failure) {
        return (failure instanceof CompletionException ? failure.getCause() : failure) instanceof NotSent;
    }
}
