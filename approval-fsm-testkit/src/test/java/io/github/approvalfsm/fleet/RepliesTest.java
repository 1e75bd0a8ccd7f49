package io.github.approvalfsm.fleet;

import static io.github.approvalfsm.fleet.VirtualTime.MINUTE;
import static io.github.approvalfsm.fleet.VirtualTime.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link Approvals#reply}, on a platform that takes one reply a second in each chat. */
class RepliesTest {
    private record Attempt(long at, String key, String text) {}

    private final VirtualTime time = new VirtualTime();
    private final List<Attempt> attempts = new ArrayList<>();
    private Supplier<CompletionStage<Void>> platform = () -> CompletableFuture.completedFuture(null);
    private Approvals approvals = engine(Set.of(Messenger.Extra.REPLIES));

    @Test
    void repliesGoInOrderAndWithinTheLimit() {
        List<CompletableFuture<Boolean>> replies = reply("oc_team", 3);
        time.runUntil(MINUTE);

        assertThat(replies).allSatisfy(reply -> assertThat(reply).isCompletedWithValue(true));
        assertThat(attempts).extracting(Attempt::text).containsExactly("reply 0", "reply 1", "reply 2");
        assertThat(attempts).extracting(Attempt::at).containsExactly(0L, 1_001L, 2_002L);
        assertThat(attempts).extracting(Attempt::key).doesNotHaveDuplicates();
    }

    @Test
    void atMostTwentyWaitInEachChat() {
        List<CompletableFuture<Boolean>> flood = reply("oc_team", 22);

        assertThat(flood.get(20)).isNotDone();
        assertThat(flood.get(21)).isCompletedWithValue(false);
        assertThat(reply("oc_other", 1).get(0)).isCompletedWithValue(true);

        time.runUntil(MINUTE);
        assertThat(reply("oc_team", 1).get(0)).isCompletedWithValue(true);
    }

    @Test
    void aRateLimitIsWaitedOutAndTheRetryHasTheSameKey() {
        platform = () -> attempts.size() == 1
                ? CompletableFuture.failedFuture(MessengerException.rateLimited("slow down", Duration.ofSeconds(7)))
                : CompletableFuture.completedFuture(null);

        CompletableFuture<Boolean> reply = reply("oc_team", 1).get(0);
        time.runUntil(MINUTE);

        assertThat(reply).isCompletedWithValue(true);
        assertThat(attempts).extracting(Attempt::at).containsExactly(0L, 7 * SECOND);
        assertThat(attempts.get(1).key()).isEqualTo(attempts.get(0).key());
    }

    @ParameterizedTest
    @CsvSource({"TRANSIENT, 5", "PERMANENT, 1", "CONTENT_REFUSED, 1", "CARD_GONE, 1"})
    void onlyAFaultThatMayPassIsRetried(MessengerException.Kind kind, int expected) {
        platform = () -> {
            throw new MessengerException(kind, "no");
        };

        CompletableFuture<Boolean> reply = reply("oc_team", 1).get(0);
        time.runUntil(MINUTE);

        assertThat(reply).isCompletedWithValue(false);
        assertThat(attempts).hasSize(expected);
        assertThat(time.isIdle()).isTrue();
    }

    @Test
    void aCallThatNeverAnswersTimesOut() {
        platform = CompletableFuture::new;

        CompletableFuture<Boolean> reply = reply("oc_team", 1).get(0);
        time.runUntil(10 * SECOND);
        assertThat(attempts).hasSize(1);
        time.runUntil(2 * MINUTE);

        assertThat(reply).isCompletedWithValue(false);
        assertThat(attempts).hasSize(5);
    }

    @Test
    void closingPostsWhatItCanInItsTimeAndEndsTheRest() {
        List<CompletableFuture<Boolean>> replies = reply("oc_team", 10);

        approvals.close();

        assertThat(replies.subList(0, 5)).allSatisfy(reply -> assertThat(reply).isCompletedWithValue(true));
        assertThat(replies.subList(5, 10)).allSatisfy(reply -> assertThat(reply).isCompletedWithValue(false));
        assertThat(reply("oc_other", 1).get(0)).isCompletedWithValue(false);
        assertThat(attempts).hasSize(5);
        assertThat(time.isIdle()).isTrue();
    }

    @Test
    void aMessengerWithoutRepliesIsNotCalled() {
        approvals = engine(Set.of());

        assertThat(reply("oc_team", 1).get(0)).isCompletedWithValue(false);
        assertThat(attempts).isEmpty();
    }

    @Test
    void aBlankTextIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> approvals.reply("oc_team", "om_1", " "))
                .withMessageContaining("text");
    }

    private List<CompletableFuture<Boolean>> reply(String chat, int times) {
        return IntStream.range(0, times)
                .mapToObj(i -> approvals.reply(chat, "om_1", "reply " + i))
                .toList();
    }

    private Approvals engine(Set<Messenger.Extra> extras) {
        return new EngineBot(time, new Replier(extras)).approvals;
    }

    private final class Replier implements Messenger {
        private final Set<Extra> extras;

        Replier(Set<Extra> extras) {
            this.extras = extras;
        }

        @Override
        public Set<Extra> extras() {
            return extras;
        }

        @Override
        public WriteLimits limits() {
            return WriteLimits.none().with(LimitScope.CHAT, 1, Duration.ofSeconds(1), WriteKind.REPLY);
        }

        @Override
        public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
            attempts.add(new Attempt(time.millis(), idempotencyKey, text));
            return platform.get();
        }

        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            throw new AssertionError("no run is open");
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            throw new AssertionError("no run is open");
        }
    }
}
