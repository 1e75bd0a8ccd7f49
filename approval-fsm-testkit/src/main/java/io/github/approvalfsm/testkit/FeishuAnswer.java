package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import java.util.OptionalInt;

/** How a bot answered a callback, and what the person who clicked saw. Immutable. */
public final class FeishuAnswer {
    private final int status;
    private final String body;
    private final OptionalInt errorCode;

    private FeishuAnswer(int status, String body, OptionalInt errorCode) {
        this.status = status;
        this.body = body;
        this.errorCode = errorCode;
    }

    /** An HTTP response, for a {@link FakeFeishu.Handler} to return. */
    public static FeishuAnswer of(int status, String body) {
        return new FeishuAnswer(status, Objects.requireNonNull(body, "body"), OptionalInt.empty());
    }

    /** The HTTP status, or 0 if no response came. */
    public int status() {
        return status;
    }

    public String body() {
        return body;
    }

    /** The toast in a language such as {@code en_us}; empty if there is none. */
    public String toast(String language) {
        return FeishuJson.localized(json().path("toast"), "i18n", language);
    }

    /** {@code info}, {@code success}, {@code error} or {@code warning}; empty if there is no toast. */
    public String toastType() {
        return json().at("/toast/type").asText();
    }

    /**
     * The error that the person sees instead: 200341 timeout, 200342 no connection, 200671 a status other than 200, 200672
     * a malformed body, 200673 a bad card, or 200830 a 1.0 card in place of a 2.0 one.
     */
    public OptionalInt errorCode() {
        return errorCode;
    }

    @Override
    public String toString() {
        return "HTTP " + status + " " + body + (errorCode.isPresent() ? " (error " + errorCode.getAsInt() + ")" : "");
    }

    JsonNode json() {
        return FeishuJson.parse(body);
    }

    FeishuAnswer withError(int code) {
        return new FeishuAnswer(status, body, OptionalInt.of(code));
    }
}
