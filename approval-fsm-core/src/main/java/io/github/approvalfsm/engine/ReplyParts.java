package io.github.approvalfsm.engine;

import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.text.Splitter;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The messages that one reply becomes. The first attempt to post works them out, since that runs the host's masker, which
 * belongs on the engine's executor. The whole text is masked before it is divided, so that no cut hides a secret from it.
 */
final class ReplyParts {
    /** One message's content. */
    @FunctionalInterface
    interface Part {
        /** With {@code asPlainText}, it is posted without the emphasis and blocks that the platform has refused. */
        CompletionStage<Void> post(String to, String key, boolean asPlainText);
    }

    private final BiFunction<OutgoingText, Messenger, List<Part>> divide;
    private final long characters;
    private final boolean isRich;
    private volatile @Nullable List<Part> parts;

    private ReplyParts(long characters, boolean isRich, BiFunction<OutgoingText, Messenger, List<Part>> divide) {
        this.characters = characters;
        this.isRich = isRich;
        this.divide = divide;
    }

    static ReplyParts of(String text) {
        return new ReplyParts(
                text.isBlank() ? 0 : text.length(),
                false,
                (outgoing, messenger) -> Splitter.split(outgoing.ofBot(text), messenger::fitsOneReply).stream()
                        .<Part>map(part -> (to, key, asPlainText) -> messenger.reply(to, key, part))
                        .toList());
    }

    static ReplyParts of(RichText text) {
        String plain = text.plainText();
        int markup = text.source().map(source -> source.text().length()).orElse(0);
        return new ReplyParts(
                plain.isBlank() ? 0 : (long) plain.length() + markup,
                true,
                (outgoing, messenger) -> Splitter.split(outgoing.ofBot(text), messenger::fitsOneRichReply).stream()
                        .<Part>map(part -> (to, key, asPlainText) -> asPlainText
                                ? messenger.reply(to, key, part.plainText())
                                : messenger.replyRich(to, key, part))
                        .toList());
    }

    /** Returns how much text it holds, which is none for a blank reply. */
    long characters() {
        return characters;
    }

    boolean isRich() {
        return isRich;
    }

    synchronized List<Part> all(OutgoingText outgoing, Messenger messenger) {
        List<Part> known = parts;
        if (known == null) {
            known = divide.apply(outgoing, messenger);
            parts = known;
        }
        return known;
    }

    /** Returns whether another part follows one that has been posted. It takes no lock. */
    boolean hasPartAfter(int index) {
        List<Part> known = parts;
        return known != null && index + 1 < known.size();
    }
}
