package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.Objects;
import java.util.OptionalInt;

/** A bot's response to a callback, and the error that the platform showed for it, if any. */
public final class CallbackAnswer {
    private final int status;
    private final String body;
    private final OptionalInt errorCode;

    private CallbackAnswer(int status, String body, OptionalInt errorCode) {
        this.status = status;
        this.body = body;
        this.errorCode = errorCode;
    }

    public static CallbackAnswer of(int status, String body) {
        return new CallbackAnswer(status, Objects.requireNonNull(body, "body"), OptionalInt.empty());
    }

    public int status() {
        return status;
    }

    public String body() {
        return body;
    }

    public String toast(String language) {
        return CardReader.localized(json().path("toast"), "i18n", language);
    }

    public String toastType() {
        return json().at("/toast/type").asText();
    }

    public OptionalInt errorCode() {
        return errorCode;
    }

    @Override
    public String toString() {
        return "HTTP " + status + " " + body + (errorCode.isPresent() ? " (error " + errorCode.getAsInt() + ")" : "");
    }

    public JsonNode json() {
        return PlatformJson.parse(body);
    }

    CallbackAnswer withError(int code) {
        return new CallbackAnswer(status, body, OptionalInt.of(code));
    }
}
