package io.github.approvalfsm.chat;

import io.github.approvalfsm.chat.binding.Digests;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes clicks of proven origin to the engine, and words the result. Thread-safe.
 *
 * <p>The engine makes the replay of a click that decided harmless. But a click that it refused, such as a double tap,
 * could succeed if it were delivered again later, so the latest of those are remembered here.
 */
public final class ClickHandler {
    private final Function<Click, @Nullable ClickResult> clicks;
    private final Wording wording;
    private final ThrottledLog log;
    private final RecentMap<String, Boolean> undecided = new RecentMap<>();

    /**
     * What became of a click.
     *
     * @param feedback what to tell the person
     * @param isOurs false if the click has no ticket and no run is known to have its card, so that it may be the host's
     * @param refusal the engine's reason, if it refused the click
     */
    public record Result(Feedback feedback, boolean isOurs, Optional<ClickResult.Reason> refusal) {}

    /**
     * Makes a handler.
     *
     * @param clicks most often {@code approvals::click}; it may throw or give null
     * @param owner the binding's public class, under whose name faults are logged
     */
    public ClickHandler(Function<Click, @Nullable ClickResult> clicks, Wording wording, Class<?> owner) {
        this.clicks = clicks;
        this.wording = wording;
        log = new ThrottledLog(owner);
    }

    /**
     * Handles the press of a button that carried a {@link ButtonValue}, on the calling thread. It never throws.
     *
     * @param click what {@link ButtonValue#click} gave
     * @param delivery the platform's payload, or a part of it that is equal in copies of one click and in no two clicks
     */
    public Result handle(Optional<Click> click, String delivery) {
        return click.map(it -> handle(it, delivery)).orElseGet(() -> warn(Phrase.ANSWER_BAD_BUTTON, true));
    }

    private Result handle(Click click, String delivery) {
        boolean hasTicket = click.ticket().isPresent();
        String fingerprint = HexFormat.of().formatHex(Digests.of("SHA-256", delivery, new byte[0]));
        if (!undecided.putIfAbsent(fingerprint, true)) {
            return warn(Phrase.ANSWER_REPEATED, hasTicket);
        }
        ClickResult result = ask(click);
        if (result == null) {
            return warn(Phrase.ANSWER_UNKNOWN, hasTicket);
        }
        if (result.isAccepted() && result.progress().orElseThrow() != ClickResult.Progress.VOTE_COUNTED) {
            undecided.remove(fingerprint);
        }
        boolean unknownCard = result.reason().equals(Optional.of(ClickResult.Reason.UNKNOWN_RUN));
        return new Result(Feedback.of(result, click, wording), hasTicket || !unknownCard, result.reason());
    }

    private @Nullable ClickResult ask(Click click) {
        try {
            ClickResult result = clicks.apply(click);
            if (result == null) {
                log.warn("The click function returned null, so it is unknown whether the click counted");
            }
            return result;
        } catch (Throwable e) {
            // The message might hold the ticket or a user id.
            log.warn("The click function threw " + e.getClass().getName()
                    + ", so it is unknown whether the click counted");
            return null;
        }
    }

    private Result warn(Phrase phrase, boolean isOurs) {
        return new Result(Feedback.warning(phrase, wording), isOurs, Optional.empty());
    }
}
