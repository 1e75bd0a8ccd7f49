package io.github.approvalfsm.chat.binding;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.spi.MessengerException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no server. The Feishu binding's tests try the exchanges themselves. */
class PlatformApiTest {
    private final ApiSettings settings = new ApiSettings("Chat", URI.create("http://127.0.0.1:1"), "/api");

    @ParameterizedTest
    @CsvSource({
        "http://127.0.0.1:1, http://127.0.0.1:1/api/send",
        "http://127.0.0.1:1/api/, http://127.0.0.1:1/api/send",
        "http://127.0.0.1:1/proxy/, http://127.0.0.1:1/proxy/api/send"
    })
    void theApisOwnPathIsAddedOnce(URI baseUrl, URI expected) {
        settings.baseUrl(baseUrl);

        assertThat(settings.build(getClass()).request("/send").build().uri()).isEqualTo(expected);
    }

    @Test
    void aSharedStepThatOutlastsOneWriteFailsItAsNotLandedAndGoesOn() {
        settings.timeout(Duration.ofMillis(1));
        CompletableFuture<String> token = new CompletableFuture<>();

        Throwable failure = settings.build(getClass())
                .write(calls -> calls.prepare(token))
                .handle((result, error) -> error.getCause())
                .join();

        assertThat(((MessengerException) failure).mayHaveLanded()).isFalse();
        assertThat(failure).hasMessageStartingWith("Chat did not answer within 1 ms");
        assertThat(token).isNotDone();
    }

    @Test
    void itsThreadsKeepNoThreadLocalOfTheCallerThatStartedThem() {
        InheritableThreadLocal<String> user = new InheritableThreadLocal<>();
        user.set("alice");
        CompletableFuture<String> step = new CompletableFuture<>();
        CompletableFuture<String> seen = new CompletableFuture<>();
        var unused =
                settings.build(getClass()).write(calls -> step).whenComplete((id, error) -> seen.complete(user.get()));

        step.completeExceptionally(new IllegalStateException());

        assertThat(seen.join()).isNull();
        user.remove();
    }

    @Test
    void aBodyEitherLeavesOrIsWithheldForGood() {
        OutgoingBody withheld = new OutgoingBody(new byte[3]);
        assertThat(withheld.withhold()).isTrue();
        assertThat(bytesOf(withheld)).isEmpty();

        OutgoingBody left = new OutgoingBody(new byte[3]);
        assertThat(bytesOf(left)).hasSize(3);
        assertThat(left.withhold()).isFalse();
    }

    private static byte[] bytesOf(OutgoingBody body) {
        HttpResponse.BodySubscriber<byte[]> all = HttpResponse.BodySubscribers.ofByteArray();
        body.subscribe(new Flow.Subscriber<ByteBuffer>() {
            @Override
            public void onSubscribe(Flow.Subscription subscription) {
                all.onSubscribe(subscription);
            }

            @Override
            public void onNext(ByteBuffer buffer) {
                all.onNext(List.of(buffer));
            }

            @Override
            public void onError(Throwable failure) {
                all.onError(failure);
            }

            @Override
            public void onComplete() {
                all.onComplete();
            }
        });
        return all.getBody().toCompletableFuture().join();
    }
}
