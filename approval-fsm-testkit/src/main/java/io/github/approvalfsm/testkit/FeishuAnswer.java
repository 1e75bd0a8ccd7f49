package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.feishu.CallbackAnswer;
import java.util.OptionalInt;

/** How a bot answered a callback, and what the person who clicked saw. Immutable. */
public final class FeishuAnswer {
    final CallbackAnswer answer;

    FeishuAnswer(CallbackAnswer answer) {
        this.answer = answer;
    }

    /** An HTTP response, for a {@link FakeFeishu.Handler} to return. */
    public static FeishuAnswer of(int status, String body) {
        return new FeishuAnswer(CallbackAnswer.of(status, body));
    }

    /** The HTTP status, or 0 if no response came. */
    public int status() {
        return answer.status();
    }

    public String body() {
        return answer.body();
    }

    /** The toast in a language such as {@code en_us}; empty if there is none. */
    public String toast(String language) {
        return answer.toast(language);
    }

    /** {@code info}, {@code success}, {@code error} or {@code warning}; empty if there is no toast. */
    public String toastType() {
        return answer.toastType();
    }

    /**
     * The error that the person sees instead: 200341 timeout, 200342 no connection, 200671 a status other than 200, 200672
     * a malformed body, 200673 a bad card, or 200830 a 1.0 card in place of a 2.0 one.
     */
    public OptionalInt errorCode() {
        return answer.errorCode();
    }

    @Override
    public String toString() {
        return answer.toString();
    }
}
