package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Reminder;
import org.jspecify.annotations.Nullable;

/**
 * One call of the messenger.
 *
 * @param writer the number of the writer that makes it, unique within the run
 * @param attempt counts that writer's calls, so that a late result is told from that of the write in flight
 * @param version the version of the requests that it was drawn from
 * @param cardId the card to update or to remind under; null for a send or a file
 * @param repeatsSend whether an earlier send of the same message may have landed
 */
public record Write(
        RunId run,
        int writer,
        long attempt,
        long version,
        String chat,
        @Nullable String cardId,
        boolean repeatsSend,
        Payload payload) {
    public sealed interface Payload {}

    /** What the writer's own message shows. Any other payload is posted beside that message. */
    public sealed interface Content extends Payload {}

    /** {@code requestId} is as the host gave it; the view has it as it is shown. */
    public record OfCard(String requestId, CardView view) implements Content {
        boolean hasButtons() {
            return view.ticket().isPresent();
        }
    }

    public record OfTask(CardView view) implements Content {}

    public record OfFile(RequestFile file) implements Payload {}

    public record OfReminder(Reminder reminder) implements Payload {}

    /** Returns the view of a send or an update. */
    public CardView view() {
        return payload instanceof OfTask task ? task.view() : ((OfCard) payload).view();
    }

    /** The same for every attempt to post one message, so that a repeated attempt posts nothing. */
    public String idempotencyKey() {
        String what = payload instanceof Content ? "card" : payload instanceof OfFile ? "file" : "reminder";
        return run.generation() + "-" + what + "-" + writer;
    }

    @Override
    public String toString() {
        return "Write[" + run + ", version " + version + ", " + payload + "]";
    }
}
