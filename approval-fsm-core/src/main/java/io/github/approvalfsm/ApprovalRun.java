package io.github.approvalfsm;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.model.TypedIn;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One agent run in one chat, with its requests and its cards. Close it when the agent is done.
 *
 * <p>Any thread may call any method. None waits for the network, and only {@link #askAndWait} blocks. A null, blank
 * or oversized argument is refused with an exception that names it. A comment or a reason is never refused: null
 * counts as none, and one over {@link Limits#COMMENT_LENGTH} is cut.
 */
public interface ApprovalRun extends AutoCloseable {
    /** Returns the run's key and generation. */
    RunId id();

    /**
     * Returns the chat that the run was opened in. For a run that was opened on a message, it is the chat that holds
     * the message, or the message's id if the messenger does not know that chat.
     */
    String chat();

    /** Returns the title and the requester that the run was opened with. */
    Origin origin();

    /**
     * Puts a request on top of the run's stack. The future always completes normally, with one outcome, on the
     * engine's executor; it is complete already if the request ends at once. Cancelling or completing it from outside
     * withdraws the request, as {@link #cancel} does.
     *
     * @throws IllegalArgumentException if the messenger refuses the chat of a copy or of the escalation
     */
    CompletableFuture<Outcome> ask(ApprovalRequest request);

    /**
     * Asks, and blocks the calling thread until the request ends.
     *
     * @throws InterruptedException after withdrawing the request
     */
    Outcome askAndWait(ApprovalRequest request) throws InterruptedException;

    /**
     * Puts a question on top of the run's stack, where it waits and expires as a request does. The future completes
     * as that of {@link #ask} does, and cancelling it withdraws the question. Only the question's card can answer it:
     * {@link #decide}, {@link #decidedElsewhere}, grants and the gateway do not apply.
     */
    CompletableFuture<Answer> askQuestion(Question question);

    /**
     * Says what the agent is doing. The first call gives the run a task card with a Stop button, once the run is 3 s old.
     * The card shows the first 200 characters of the newest text, as one literal line that is masked as a reply is. Call it
     * as often as you like, since only the newest text waits to be written. It does nothing if the text is null or blank,
     * the run has ended, or the messenger has no task cards.
     */
    void progress(@Nullable String text);

    /** Decides without a button, under the same checks as a click. A card must have shown the request. */
    default ClickResult decide(String requestId, Operator operator, Decision decision) {
        return decide(requestId, operator, decision, "");
    }

    /** Decides with the reason that the person typed. Only a rejection passes it on. */
    ClickResult decide(String requestId, Operator operator, Decision decision, String comment);

    /** Decides for a typed message. The request must have been shown in that chat. */
    ClickResult decide(String requestId, Operator operator, Decision decision, String comment, TypedIn typedIn);

    /**
     * Says how an approved tool went, on the request's cards and in the audit trail. It is accepted until
     * {@link Timing#LINGER} after the run was closed.
     *
     * @return false, with nothing changed, if the request was not approved, has a result already, or it is too late
     */
    boolean report(String requestId, Execution execution);

    /**
     * Puts a call that the host's own policy settled into the audit trail. Nobody is asked, and no card is written.
     *
     * @param reason why it was allowed or refused
     * @return false if it was not recorded, because the run is closed or a listener's queue is full; do not run it then
     */
    boolean recordUnasked(ApprovalRequest request, boolean allowed, String reason);

    /**
     * Puts a call into the audit trail that has run, or begun to, though nobody was asked. Unlike {@link #recordUnasked}
     * it also works once the run is closed, since an agent may act just as it is stopped.
     *
     * @return false if it was not recorded, because a listener's queue is full
     */
    boolean reportUnasked(ApprovalRequest request, String reason);

    /**
     * Withdraws a request. It ends {@code CANCELLED}, or {@code UNCONFIRMED} if its decision is on its way to the
     * gateway.
     *
     * @return false if the request is unknown or has ended
     */
    boolean cancel(String requestId);

    /**
     * Reports a decision that was made outside this run; the gateway is not told. It ends a pending request, wins over
     * a stored decision, and corrects an unconfirmed one. An unknown id is only marked as seen, so that its late
     * {@code ask} is not accepted.
     *
     * @return whether a request was ended or corrected
     */
    boolean decidedElsewhere(String requestId, Decision decision);

    /** Returns the approvers of every request that has none of its own, as they were last set. */
    Approvers approvers();

    /**
     * Replaces the approvers of every request that has none of its own. Once this returns, a removed person cannot
     * decide, and their votes are gone. It never approves anything by itself.
     */
    void setApprovers(Approvers approvers);

    /** Returns where a request stands; empty if the run has not seen the id, or has ended and been released. */
    Optional<RequestState> stateOf(String requestId);

    /** Returns the run as it is now. */
    RunSnapshot snapshot();

    /** Returns false once the run, or the engine, has been closed. */
    boolean isOpen();

    /**
     * Stops the run for a person, as typing "stop" does. Its undecided requests end {@code CANCELLED} with the cause
     * {@code STOPPED}, their cards name the person, the gateway is sent a rejection for each, and the run is closed. A
     * tool that has started is not interrupted. The caller must have checked that the person may do this.
     *
     * <p>Even if the run had ended, this ends the timed grants in its conversation that are its requester's, or that the
     * person may stop.
     *
     * @return false if the run had ended
     */
    boolean stop(Operator person);

    /** Returns who stopped the run, if that is how it ended. */
    Optional<Operator> stoppedBy();

    /** Closes the run with a general reason. */
    @Override
    default void close() {
        close(null);
    }

    /**
     * Ends every request, frees the run key, and takes the buttons off the card in the background. No resolution is sent or
     * retried any more, except that a rejection from just before still gets its first attempt. Closing twice does
     * nothing.
     *
     * @param reason becomes the reason of the outcomes; the card does not show it. If it is null or blank, a general
     *     one is used.
     */
    void close(@Nullable String reason);
}
