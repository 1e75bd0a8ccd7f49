package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.machine.text.VisibleText;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.Masker;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request with its text made ready for the card. That may take long, so it is done before the lock. */
public final class PreparedRequest {
    private static final int REASON_LENGTH = 1000;
    private static final int DETAILS_LENGTH = 4000;
    private static final int MOST_BYTES_PER_CHAR = 3;

    final ApprovalRequest request;
    final boolean tooLarge;

    /** Null if the request is too large, or the masker failed. */
    final @Nullable RequestText text;

    public PreparedRequest(ApprovalRequest request, Masker masker) {
        this.request = request;

        tooLarge = isTooLarge(request);
        text = tooLarge ? null : textOf(request, masker);
    }

    /** Returns how many characters a request's text has in all. */
    public static long lengthOf(ApprovalRequest request) {
        return partsOf(request).mapToLong(String::length).sum();
    }

    private static Stream<String> partsOf(ApprovalRequest request) {
        return Stream.concat(
                Stream.of(
                        request.tool(),
                        request.operation(),
                        request.target(),
                        request.grantScope().orElse(""),
                        request.reason(),
                        request.details()),
                request.arguments().entrySet().stream()
                        .flatMap(argument -> Stream.of(argument.getKey(), argument.getValue())));
    }

    private static boolean isTooLarge(ApprovalRequest request) {
        long length = lengthOf(request);
        return length > Limits.TEXT_BYTES
                || (length * MOST_BYTES_PER_CHAR > Limits.TEXT_BYTES
                        && partsOf(request)
                                        .mapToLong(part -> part.getBytes(StandardCharsets.UTF_8).length)
                                        .sum()
                                > Limits.TEXT_BYTES);
    }

    private static @Nullable RequestText textOf(ApprovalRequest request, Masker masker) {
        try {
            return new RequestText(
                    VisibleText.line(mask(request.tool(), masker)),
                    VisibleText.line(mask(request.operation(), masker)),
                    VisibleText.block(mask(
                            request.target()
                                    + request.arguments().entrySet().stream()
                                            .map(argument -> "\n" + argument.getKey() + ": " + argument.getValue())
                                            .collect(Collectors.joining()),
                            masker)),
                    VisibleText.line(mask(request.grantScope().orElse(""), masker)),
                    Excerpt.of(VisibleText.block(mask(request.reason(), masker)))
                            .shortenedTo(REASON_LENGTH),
                    Excerpt.of(VisibleText.block(mask(request.details(), masker)))
                            .shortenedTo(DETAILS_LENGTH));
        } catch (Throwable maskerFailed) {
            return null;
        }
    }

    static String mask(String text, Masker masker) {
        return text.isEmpty() ? "" : Objects.requireNonNull(masker.mask(text));
    }
}
