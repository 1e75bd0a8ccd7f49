package io.github.approvalfsm.feishu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.FakeFeishu;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** Views to write, and ways to wait for a write. */
public final class Views {
    static final String TICKET = "t".repeat(48);

    private Views() {}

    static FeishuMessenger.Builder messengerOf(FakeFeishu feishu) {
        return FeishuMessenger.builder(feishu.appId(), feishu.appSecret()).baseUrl(feishu.baseUrl());
    }

    static RequestText request(String target) {
        return RequestText.of(
                "bash", "", List.of(RequestPart.of("", target)), "the scope", Excerpt.of("clean up"), Excerpt.of(""));
    }

    static CardView.Pending buttons(List<String> votes, int required, Decision... offered) {
        return new CardView.Pending(
                TICKET,
                List.of(offered),
                Optional.of(Instant.parse("2030-01-01T01:10:00Z")),
                votes,
                required,
                List.of(),
                false);
    }

    static CardView.Pending asking(CardView.Pending face, List<String> approvers, boolean escalated) {
        return new CardView.Pending(
                face.ticket(), face.offered(), face.deadline(), face.votes(), face.required(), approvers, escalated);
    }

    static CardView pending(String target) {
        return of(request(target), buttons(List.of(), 1, Decision.ALLOW_ONCE, Decision.REJECT));
    }

    static CardView.Finished finished(Outcome.Kind kind, Decision decision, String... by) {
        return new CardView.Finished(
                kind, Cause.DECIDED, Optional.ofNullable(decision), List.of(by), Excerpt.of(""), Optional.empty());
    }

    static CardView of(RequestText text, CardView.Face face) {
        return new CardView("perm-1", Optional.of(text), face, 0, "", "");
    }

    public static <T> T reply(CompletionStage<T> write) {
        return write.toCompletableFuture().orTimeout(30, TimeUnit.SECONDS).join();
    }

    static MessengerException failure(CompletionStage<?> write) {
        Throwable failure = catchThrowable(() -> reply(write));
        assertThat(failure).hasCauseInstanceOf(MessengerException.class);
        return (MessengerException) failure.getCause();
    }

    /** One of each kind that host code can throw. Kotlin and Lombok throw checked ones undeclared. */
    static List<Throwable> throwables(String message) {
        return List.of(
                new IllegalStateException(message),
                new IOException(message),
                new NoClassDefFoundError(message),
                new StackOverflowError(message),
                new Throwable(message));
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException undeclared(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** Returns what was logged while {@code action} ran. */
    static String logOf(Runnable action) {
        PrintStream before = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(before);
        }
        return log.toString(UTF_8);
    }
}
