package io.github.approvalfsm.feishu.callback;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.card.ButtonValues;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.ThrottledLog;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.spi.RecentMap;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@code card.action.trigger} payload of proven origin to the engine, whichever way it arrived.
 *
 * <p>The engine makes the replay of a click that decided harmless. But a click that it refused, such as a double tap,
 * could succeed if it were replayed later, so those are remembered here.
 */
public final class ClickHandler {
    private final Function<Click, @Nullable ClickResult> clicks;
    private final Wording wording;
    private final ThrottledLog log = ThrottledLog.forCallbacks();
    private final RecentMap<String, Boolean> undecided = new RecentMap<>();

    /** A callback that is not certainly ours goes back to the host; its toast serves if the host has no answer. */
    public record Answer(Optional<Toast> toast, boolean isOurs) {}

    public ClickHandler(Function<Click, @Nullable ClickResult> clicks, Wording wording) {
        this.clicks = clicks;
        this.wording = wording;
    }

    public Answer handle(JsonNode payload) {
        boolean hasTicket = ButtonValues.hasTicket(payload.at("/event/action"));
        Click click = ButtonValues.click(payload).orElse(null);
        if (click == null) {
            return hasTicket ? warn(Phrase.ANSWER_BAD_BUTTON, true) : new Answer(Optional.empty(), false);
        }
        String fingerprint = Base64.getEncoder().encodeToString(Digests.of("SHA-256", "", Json.bytes(payload)));
        if (!undecided.putIfAbsent(fingerprint, true)) {
            return warn(Phrase.ANSWER_REPEATED, hasTicket);
        }
        ClickResult result = ask(click);
        if (result == null) {
            return warn(Phrase.ANSWER_UNKNOWN, hasTicket);
        }
        if (result.progress()
                .filter(it -> it != ClickResult.Progress.VOTE_COUNTED)
                .isPresent()) {
            undecided.remove(fingerprint);
        }
        boolean unknownCard = result.reason().equals(Optional.of(ClickResult.Reason.UNKNOWN_RUN));
        return new Answer(Optional.of(Toast.of(result, click.decision(), wording)), hasTicket || !unknownCard);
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

    private Answer warn(Phrase phrase, boolean isOurs) {
        return new Answer(Optional.of(Toast.warning(phrase, wording)), isOurs);
    }
}
