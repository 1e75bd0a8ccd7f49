package io.github.approvalfsm.feishu.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.PlatformApi;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.spi.MessengerException;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One HTTP response of the platform. Its body is a missing node if it was not JSON. */
public record ApiReply(int status, HttpHeaders headers, JsonNode body) {
    static final int CARD_ERROR = 230099;
    static final int TOO_LARGE = 230025;
    static final int AUDIT = 230028;

    private static final Pattern INNER_CODE = Pattern.compile("ErrCode: (\\d{1,9})");
    private static final Pattern LOG_ID = Pattern.compile("[A-Za-z0-9_-]{1,80}");
    private static final Pattern SECONDS = Pattern.compile("\\d{1,3}");

    static ApiReply of(PlatformApi.Response response) {
        return new ApiReply(response.status(), response.headers(), Json.read(response.body()));
    }

    /** Returns the text at a JSON pointer, or throws unless the call succeeded and that text is valid. */
    String require(ApiError.Call call, String pointer, Predicate<String> isValid) {
        String text = Json.text(body, pointer);
        if (!isSuccess() || !isValid.test(text)) {
            throw ApiError.of(call, this);
        }
        return text;
    }

    OptionalInt code() {
        JsonNode code = body.path("code");
        return code.isInt() ? OptionalInt.of(code.intValue()) : OptionalInt.empty();
    }

    boolean isSuccess() {
        return status / 100 == 2 && is(0);
    }

    boolean hasDeadToken() {
        return is(99991663, 99991661, 99991665, 99991671);
    }

    /** Returns whether the same call might succeed later. */
    public boolean mayPass() {
        return ApiError.meaningOf(this).kind() == MessengerException.Kind.TRANSIENT;
    }

    public boolean failedAudit() {
        return is(AUDIT);
    }

    public boolean namesUnknownPerson() {
        return innerCode().equals(Optional.of("100290"));
    }

    /** Returns whether the card's content was at fault, other than by its size. */
    public boolean isInvalidCard() {
        return is(CARD_ERROR) && !isLockedByClick() && !isTooLarge();
    }

    public boolean isTooLarge() {
        return is(TOO_LARGE) || (is(CARD_ERROR) && message().contains("element exceeds the limit"));
    }

    /** Inner code 11310 also means too many elements; only the text tells the two apart. */
    boolean isLockedByClick() {
        return is(CARD_ERROR) && message().contains("card action is lock");
    }

    private Optional<String> innerCode() {
        Matcher inner = INNER_CODE.matcher(message());
        return is(CARD_ERROR) && inner.find() ? Optional.of(inner.group(1)) : Optional.empty();
    }

    /** Free text that may quote the card, so it is never logged. */
    String message() {
        return Json.text(body, "/msg");
    }

    /** Gives the status, the codes, and the log id that Feishu's support asks for. */
    String describe() {
        Optional<String> logId = headers.firstValue("X-Tt-Logid")
                .or(() -> Optional.of(Json.text(body, "/error/log_id")))
                .filter(LOG_ID.asMatchPredicate());
        return "HTTP " + status
                + (code().isPresent() ? ", code " + code().getAsInt() : "")
                + innerCode().map(inner -> "/" + inner).orElse("")
                + logId.map(id -> ", log id " + id).orElse("");
    }

    Optional<Duration> rateLimitReset() {
        return headers.firstValue("x-ogw-ratelimit-reset")
                .filter(SECONDS.asMatchPredicate())
                .map(seconds -> Duration.ofSeconds(Math.max(1, Integer.parseInt(seconds))));
    }

    boolean is(int... codes) {
        return IntStream.of(codes).anyMatch(code -> code().equals(OptionalInt.of(code)));
    }

    @Override
    public String toString() {
        return "ApiReply[" + status + "]";
    }
}
