package io.github.approvalfsm.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.gson.Gson;
import com.slack.api.SlackConfig;
import com.slack.api.model.block.LayoutBlock;
import com.slack.api.util.json.GsonFactory;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackAnswer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What the tests share: a messenger on loopback, views to write, and the official SDK's strict parser. */
final class Support {
    static final String TICKET = "t".repeat(48);
    static final Gson STRICT = strictParser();

    private Support() {}

    private static Gson strictParser() {
        SlackConfig config = new SlackConfig();
        config.setFailOnUnknownProperties(true);
        return GsonFactory.createSnakeCase(config);
    }

    /** Parses blocks as the official SDK does, which fails at an unknown type or field. */
    static List<LayoutBlock> parsedBySdk(String blocks) {
        return List.of(STRICT.fromJson(blocks, LayoutBlock[].class));
    }

    static SlackMessenger.Builder messengerOf(FakeSlack slack) {
        return SlackMessenger.builder(slack.botToken()).baseUrl(slack.baseUrl());
    }

    static void connect(FakeSlack slack, SlackCallbacks.Builder builder, Consumer<String> unhandled) {
        SlackCallbacks callbacks = builder.signingSecret(slack.signingSecret()).build();
        slack.sendCallbacksTo((headers, body) -> {
            SlackCallbacks.Response response = callbacks.handle(headers, body);
            response.unhandled().ifPresent(unhandled);
            return SlackAnswer.of(response.status(), response.body());
        });
    }

    static CardView pending(String target, String... approvers) {
        return view(
                target,
                new CardView.Pending(
                        TICKET,
                        List.of(Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT),
                        Optional.empty(),
                        List.of(),
                        1,
                        List.of(approvers),
                        false));
    }

    static CardView allowed(String target) {
        return view(
                target,
                new CardView.Finished(
                        Outcome.Kind.APPROVED,
                        Cause.DECIDED,
                        Optional.of(Decision.ALLOW_ONCE),
                        List.of("UALICE"),
                        Excerpt.of(""),
                        Optional.empty()));
    }

    static CardView view(String target, CardView.Face face) {
        RequestText text = RequestText.of(
                "bash", "", List.of(RequestPart.of("", target)), "the scope", Excerpt.of("clean up"), Excerpt.of(""));
        return new CardView("perm-1", Optional.of(text), face, 0, "", "");
    }

    static <T> T resultOf(CompletionStage<T> stage) {
        return stage.toCompletableFuture()
                .copy()
                .orTimeout(30, TimeUnit.SECONDS)
                .join();
    }

    static MessengerException failureOf(CompletionStage<?> write) {
        Throwable failure = catchThrowable(() -> resultOf(write));
        assertThat(failure).hasCauseInstanceOf(MessengerException.class);
        return (MessengerException) failure.getCause();
    }
}
