package io.github.approvalfsm.engine;

import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.text.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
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

    /** A message holds few blocks and styles, so a text that is nearly all markup takes far fewer as plain text. */
    private static final int MOST_RICH_PARTS = 30;

    private static final String LONGEST_NUMBER = "(999/999)";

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
                (outgoing, messenger) -> plainParts(outgoing.ofBot(text), messenger));
    }

    static ReplyParts of(RichText text) {
        String plain = text.plainText();
        int markup = text.source().map(source -> source.text().length()).orElse(0);
        return new ReplyParts(
                plain.isBlank() ? 0 : (long) plain.length() + markup,
                true,
                (outgoing, messenger) -> richParts(outgoing.ofBot(text), messenger));
    }

    private static List<Part> plainParts(String text, Messenger messenger) {
        return numbered(fits -> Splitter.split(text, fits), messenger::fitsOneReply, ReplyParts::withLine).stream()
                .<Part>map(part -> (to, key, asPlainText) -> messenger.reply(to, key, part))
                .toList();
    }

    private static List<Part> richParts(RichText text, Messenger messenger) {
        List<RichText> parts =
                numbered(fits -> Splitter.split(text, fits), messenger::fitsOneRichReply, ReplyParts::withParagraph);
        if (parts.size() > MOST_RICH_PARTS) {
            return plainParts(text.plainText(), messenger);
        }
        return parts.stream()
                .<Part>map(part -> (to, key, asPlainText) ->
                        asPlainText ? messenger.reply(to, key, part.plainText()) : messenger.replyRich(to, key, part))
                .toList();
    }

    /** Ends each of several parts with a number such as "(2/3)", so that a reader can tell when one never arrives. */
    private static <T> List<T> numbered(
            Function<Predicate<T>, List<T>> split, Predicate<T> fits, BiFunction<T, String, T> append) {
        List<T> unnumbered = split.apply(fits);
        if (unnumbered.size() <= 1) {
            return unnumbered;
        }
        List<T> parts = split.apply(part -> fits.test(append.apply(part, LONGEST_NUMBER)));
        return IntStream.range(0, parts.size())
                .mapToObj(i -> append.apply(parts.get(i), "(" + (i + 1) + "/" + parts.size() + ")"))
                .toList();
    }

    private static String withLine(String text, String line) {
        return text + (text.endsWith("\n") ? "" : "\n") + line;
    }

    private static RichText withParagraph(RichText text, String words) {
        List<Block> blocks = new ArrayList<>(text.blocks());
        blocks.add(Block.of(Kind.PARAGRAPH, Span.of(words)));
        return new RichText(blocks);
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

    /** Returns whether another part follows one that has been tried. It takes no lock. */
    boolean hasPartAfter(int index) {
        List<Part> known = parts;
        return known != null && index + 1 < known.size();
    }
}
