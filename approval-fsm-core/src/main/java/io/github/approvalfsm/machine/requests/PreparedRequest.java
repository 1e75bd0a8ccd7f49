package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.TextChange;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.text.Credentials;
import io.github.approvalfsm.text.Diff;
import io.github.approvalfsm.text.VisibleText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A request with its text made ready for the card. That may take long, so it is done before the lock. */
public final class PreparedRequest {
    private static final int REASON_LENGTH = 1000;
    private static final int DETAILS_LENGTH = 4000;
    private static final int MOST_BYTES_PER_CHAR = 3;

    private static final Refusal TOO_LARGE =
            new Refusal(Outcome.Kind.NOT_ACCEPTED, Cause.TOO_LARGE, "the request's text is over the limit of 1 MB");
    private static final Refusal TOO_MANY_LINES = new Refusal(
            Outcome.Kind.NOT_ACCEPTED, Cause.TOO_LARGE, "the request's changes are over the limit of 100,000 lines");
    private static final Refusal MASKER_FAILED =
            new Refusal(Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE, "the masker threw or returned null");
    private static final Refusal OUT_OF_MEMORY =
            Refusal.overLimit("the JVM ran out of memory while it prepared the text");

    /** How a request ends that cannot be queued. */
    record Refusal(Outcome.Kind kind, Cause cause, String explanation) {
        static Refusal overLimit(String explanation) {
            return new Refusal(Outcome.Kind.NOT_ACCEPTED, Cause.OVER_LIMIT, explanation);
        }
    }

    final ApprovalRequest request;

    /** What people type to decide it; empty until {@link #withCode} gives it one. */
    final String code;

    /** Null exactly if there is a {@link #refusal}. */
    final @Nullable RequestText text;

    final @Nullable Refusal refusal;

    /** Never throws: whatever goes wrong becomes the request's outcome. */
    public PreparedRequest(ApprovalRequest request, Masker masker) {
        this.request = request;
        code = "";
        RequestText ready = null;
        Refusal failure;
        try {
            List<Masker.Part> texts = textsOf(request);
            failure = refusalForSize(request, texts).orElse(null);
            ready = failure == null ? textOf(request, masked(texts, masker)) : null;
        } catch (OutOfMemoryError e) {
            failure = OUT_OF_MEMORY;
        } catch (Throwable e) {
            failure = MASKER_FAILED;
        }
        text = ready;
        refusal = failure;
    }

    private PreparedRequest(ApprovalRequest request, Refusal refusal) {
        this.request = request;
        this.refusal = refusal;
        code = "";
        text = null;
    }

    private PreparedRequest(PreparedRequest other, String code) {
        this.code = code;
        request = other.request;
        text = other.text;
        refusal = other.refusal;
    }

    public PreparedRequest withCode(String code) {
        return new PreparedRequest(this, code);
    }

    /** Returns a request that the engine has no room for. One that would never fit says that instead. */
    public static PreparedRequest overLimit(ApprovalRequest request, String explanation) {
        return new PreparedRequest(
                request, refusalForSize(request, textsOf(request)).orElse(Refusal.overLimit(explanation)));
    }

    /** Returns a question for a messenger that would draw it as an approval. */
    public static PreparedRequest unshowableQuestion(ApprovalRequest request) {
        String explanation = "the messenger cannot show a question: its showsQuestions() is false";
        return new PreparedRequest(request, new Refusal(Outcome.Kind.UNDELIVERABLE, Cause.UNDELIVERABLE, explanation));
    }

    /** Returns the text that a card may show; empty if the request is refused. */
    public Optional<RequestText> text() {
        return Optional.ofNullable(text);
    }

    /** Returns its characters as asked or as shown, whichever are more; none if it is refused. */
    public long length() {
        return text == null ? 0 : Math.max(lengthOf(request), text.length());
    }

    /** Returns how many characters a request's text has in all. */
    public static long lengthOf(ApprovalRequest request) {
        return sum(textsOf(request), String::length);
    }

    /** In the order in which {@link #textOf} reads them back. */
    private static List<Masker.Part> textsOf(ApprovalRequest request) {
        List<Masker.Part> texts = new ArrayList<>();
        add(texts, "", request.tool());
        add(texts, "", request.operation());
        add(texts, "", request.target());
        request.arguments().forEach((name, value) -> {
            add(texts, "", name);
            add(texts, name, value);
        });
        for (TextChange change : request.changes()) {
            add(texts, "", change.path());
            if (!change.before().isEmpty()) {
                texts.add(new Masker.Part("", change.before(), true));
            }
            add(texts, "", change.after());
        }
        add(texts, "", request.grantScope().orElse(""));
        add(texts, "", request.reason());
        add(texts, "", request.details());
        return texts;
    }

    private static void add(List<Masker.Part> texts, String label, String text) {
        if (!text.isEmpty()) {
            texts.add(new Masker.Part(label, text));
        }
    }

    private static long sum(List<Masker.Part> texts, ToIntFunction<String> size) {
        long sum = 0;
        for (Masker.Part part : texts) {
            sum += size.applyAsInt(part.text());
        }
        return sum;
    }

    /** A diff needs some objects for each line, so short lines take far more memory than their bytes suggest. */
    private static Optional<Refusal> refusalForSize(ApprovalRequest request, List<Masker.Part> texts) {
        if (isTooLarge(texts)) {
            return Optional.of(TOO_LARGE);
        }
        int lines = 0;
        for (TextChange change : request.changes()) {
            lines += RequestPart.linesOf(change.before()) + RequestPart.linesOf(change.after());
        }
        return lines > Limits.CHANGE_LINES ? Optional.of(TOO_MANY_LINES) : Optional.empty();
    }

    private static boolean isTooLarge(List<Masker.Part> texts) {
        long length = sum(texts, String::length);
        return length > Limits.TEXT_BYTES
                || (length * MOST_BYTES_PER_CHAR > Limits.TEXT_BYTES
                        && sum(texts, text -> text.getBytes(StandardCharsets.UTF_8).length) > Limits.TEXT_BYTES);
    }

    private static Iterator<String> masked(List<Masker.Part> texts, Masker masker) {
        texts.replaceAll(
                part -> new Masker.Part(part.label(), Credentials.literalMarks(part.text()), part.isEarlier()));
        List<String> masked = List.copyOf(masker.maskAll(Collections.unmodifiableList(texts)));
        if (masked.size() != texts.size()) {
            throw new IllegalStateException("the masker must return one text for each part");
        }
        return masked.iterator();
    }

    private static RequestText textOf(ApprovalRequest request, Iterator<String> masked) {
        UnaryOperator<String> next = original -> original.isEmpty() ? "" : masked.next();
        String tool = VisibleText.line(next.apply(request.tool()));
        String operation = VisibleText.line(next.apply(request.operation()));
        List<RequestPart> parts = new ArrayList<>();
        if (!request.target().isEmpty()) {
            parts.add(VisibleText.part("", next.apply(request.target())));
        }
        request.arguments().forEach((name, value) -> parts.add(VisibleText.part(next.apply(name), next.apply(value))));
        for (TextChange change : request.changes()) {
            TextChange shown = new TextChange(
                    change.kind(), next.apply(change.path()), next.apply(change.before()), next.apply(change.after()));
            parts.add(Diff.of(change, shown));
        }
        String scope = VisibleText.line(next.apply(request.grantScope().orElse("")));
        Excerpt reason = Excerpt.of(VisibleText.prose(next.apply(request.reason())));
        Excerpt details = Excerpt.of(VisibleText.prose(next.apply(request.details())));
        return RequestText.of(
                tool, operation, parts, scope, reason.shortenedTo(REASON_LENGTH), details.shortenedTo(DETAILS_LENGTH));
    }
}
