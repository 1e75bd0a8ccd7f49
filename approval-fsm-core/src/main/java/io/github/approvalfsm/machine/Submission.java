package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.Masker;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A request with its text made ready for the card (T1-T3). That may take long, so it is done before the lock. */
public final class Submission {
    private static final int REASON_LENGTH = 1000;
    private static final int DETAILS_LENGTH = 4000;
    private static final int MOST_BYTES_PER_CHAR = 3;

    final ApprovalRequest request;
    final boolean tooLarge;

    /** Null if the request is too large, or the masker failed. */
    final @Nullable RequestText text;

    public Submission(ApprovalRequest request, Masker masker) {
        this.request = request;
        tooLarge = isTooLarge(
                request.tool(),
                request.operation(),
                request.target(),
                request.grantScope().orElse(""),
                request.reason(),
                request.details());
        text = tooLarge ? null : textOf(request, masker);
    }

    private static boolean isTooLarge(String... parts) {
        long chars = 0;
        for (String part : parts) {
            chars += part.length();
        }
        if (chars * MOST_BYTES_PER_CHAR <= Limits.TEXT_BYTES) {
            return false;
        }
        return chars > Limits.TEXT_BYTES
                || String.join("", parts).getBytes(StandardCharsets.UTF_8).length > Limits.TEXT_BYTES;
    }

    private static @Nullable RequestText textOf(ApprovalRequest request, Masker masker) {
        try {
            return new RequestText(
                    VisibleText.line(mask(request.tool(), masker)),
                    VisibleText.line(mask(request.operation(), masker)),
                    VisibleText.block(mask(request.target(), masker)),
                    VisibleText.line(mask(request.grantScope().orElse(""), masker)),
                    Excerpt.of(VisibleText.block(mask(request.reason(), masker)))
                            .shortenedTo(REASON_LENGTH),
                    Excerpt.of(VisibleText.block(mask(request.details(), masker)))
                            .shortenedTo(DETAILS_LENGTH));
        } catch (RuntimeException | StackOverflowError maskerFailed) {
            return null;
        }
    }

    static String mask(String text, Masker masker) {
        return text.isEmpty() ? "" : Objects.requireNonNull(masker.mask(text));
    }
}
