package io.github.approvalfsm.engine;

import static io.github.approvalfsm.engine.EngineLog.LOG;

import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.text.RichMasking;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Masks the bot's own words and a person's comment, just before the messenger gets them. Both can arrive on the thread
 * of a platform's callback, which must answer within seconds and so never runs the host's masker.
 */
final class OutgoingText {
    private static final Pattern WHITE_SPACE = Pattern.compile("\\s+");

    private final Masker masker;
    private final boolean masksReplies;

    OutgoingText(Masker masker, boolean masksReplies) {
        this.masker = masker;
        this.masksReplies = masksReplies;
    }

    /**
     * Returns words of the bot, such as a reply, as the chat may see them. This is the one place that reads the host's
     * switch.
     *
     * @throws MessengerException if the masker fails, so that the write is given up
     */
    String ofBot(String text) {
        try {
            return masksReplies ? Objects.requireNonNull(masker.mask(text)) : text;
        } catch (Throwable failure) {
            LOG.warn("The masker failed, so a text of the bot is not posted", Failures.withoutMessages(failure));
            throw new MessengerException(MessengerException.Kind.CONTENT_REFUSED, "the masker threw or returned null");
        }
    }

    /** Does the same for rich text, in which a secret may run across several spans. */
    RichText ofBot(RichText text) {
        return RichMasking.mask(text, this::ofBot);
    }

    /** Returns a view from a run's machine with its comment or progress, which is still as it was given, made ready to show. */
    CardView ofCard(CardView view) {
        if (view.face() instanceof CardView.Finished face && !face.comment().isEmpty()) {
            Excerpt shown = Comment.of(face.comment().kept(), masker).shown();
            return view.with(
                    new CardView.Finished(face.kind(), face.cause(), face.decision(), face.by(), shown, face.report()));
        }
        if (view.face() instanceof CardView.Closed face && !face.words().isEmpty()) {
            Excerpt shown = Comment.of(face.words().kept(), masker, Limits.COMMENT_LENGTH)
                    .shown();
            return view.with(new CardView.Closed(face.kind(), face.cause(), face.by(), face.chosen(), shown));
        }
        return view.face() instanceof CardView.Task face && !face.progress().isEmpty()
                ? view.with(face.withProgress(oneLine(ofBot(face.progress().kept()))))
                : view;
    }

    /** This comes after masking, which reads line breaks and must see the whole text. */
    private static Excerpt oneLine(String masked) {
        return Comment.of(WHITE_SPACE.matcher(masked).replaceAll(" "), text -> text)
                .shown();
    }
}
