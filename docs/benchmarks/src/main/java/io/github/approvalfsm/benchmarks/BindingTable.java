package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.WriteLimits;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The cases that are short enough for the real clock, through the Feishu binding to a fake that applies the limits. */
final class BindingTable {
    private static final int BURST = 150;
    private static final int WARM_UP = 5;
    private static final int LIVE_CARDS = 500;

    /** Long enough for calls that are under way to arrive, and for a one-second window to pass. */
    private static final Duration SETTLE = Duration.ofMillis(1_200);

    record Burst(long sends, long lastCardAfter, long longestWaitBeside) {}

    private BindingTable() {}

    static List<Row> measure(Effort effort) {
        int runs = effort.of(BURST);
        int cards = effort.of(LIVE_CARDS);
        // First, so that no measured burst waits for classes to load.
        var unused = burst(LiveBot.Library::new, WARM_UP);
        // This one is slow and mostly sleeps, so it runs beside the others against a fake of its own.
        CompletableFuture<Burst> retrying = CompletableFuture.supplyAsync(
                () -> burst(LiveBot.Retrying::new, runs), task -> new Thread(task).start());
        Burst ours = burst(LiveBot.Library::new, runs);
        Row shutdown = Row.comparison(
                Row.text("`close()` with %d live cards", cards),
                Row.REAL,
                Floors.shutdown(cards),
                shutdown(LiveBot.Library::new, cards),
                shutdown(LiveBot.Retrying::new, cards));
        Burst theirs = retrying.join();
        return List.of(
                Row.comparison(
                        runs + " runs ask at once in one chat",
                        Row.REAL,
                        Floors.burstInOneChat(runs),
                        Row.burst(ours.sends(), ours.lastCardAfter()),
                        Row.burst(theirs.sends(), theirs.lastCardAfter())),
                Row.comparison(
                        "Longest wait for a card in another chat meanwhile",
                        Row.REAL,
                        Row.seconds(0),
                        Row.seconds(ours.longestWaitBeside()),
                        Row.seconds(theirs.longestWaitBeside())),
                shutdown);
    }

    /** While the limits say that the burst lasts, a run asks in another chat each second. */
    static Burst burst(Function<Messenger, LiveBot> kind, int runs) {
        try (FakeFeishu feishu = FakeFeishu.builder().rateLimits().start()) {
            AtomicLong busySends = new AtomicLong();
            LiveBot bot = kind.apply(new CountedSends(messengerOf(feishu), Sample.CHAT, busySends));
            long start = System.nanoTime();
            Queue<Long> busyWaits = new ConcurrentLinkedQueue<>();
            watch(feishu, Sample.CHAT, busyWaits);
            IntStream.range(0, runs).forEach(i -> bot.ask(i, Sample.CHAT));
            Queue<Long> quietWaits = new ConcurrentLinkedQueue<>();
            int quiet = runs / 5;
            for (int i = 0; i < quiet; i++) {
                LockSupport.parkNanos(start + TimeUnit.SECONDS.toNanos(i) - System.nanoTime());
                watch(feishu, Sample.chat(1L + i), quietWaits);
                bot.ask(runs + i, Sample.chat(1L + i));
            }
            Checks.await(() -> busyWaits.size() == runs && quietWaits.size() == quiet, "every card is posted");
            Burst burst = new Burst(busySends.get(), Collections.max(busyWaits), Collections.max(quietWaits));
            bot.shutDown();
            return burst;
        }
    }

    /** Notes how many milliseconds from now each card with buttons appears. */
    private static void watch(FakeFeishu feishu, String chat, Queue<Long> waits) {
        long since = System.nanoTime();
        feishu.chat(chat).watch(card -> {
            if (card.hasButtons()) {
                waits.add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - since));
            }
        });
    }

    private static String shutdown(Function<Messenger, LiveBot> kind, int cards) {
        try (FakeFeishu feishu = FakeFeishu.builder().rateLimits().start()) {
            LiveBot bot = kind.apply(messengerOf(feishu));
            Queue<Long> posted = new ConcurrentLinkedQueue<>();
            for (int i = 0; i < cards; i++) {
                watch(feishu, Sample.chat(i), posted);
                bot.ask(i, Sample.chat(i));
            }
            Checks.await(() -> posted.size() == cards, "every card is posted");
            LockSupport.parkNanos(SETTLE.toNanos());
            bot.shutDown();
            LockSupport.parkNanos(SETTLE.toNanos());
            long left = IntStream.range(0, cards)
                    .filter(i -> feishu.chat(Sample.chat(i)).card().hasButtons())
                    .count();
            // One patch has mended each of the others.
            return Row.shutdown(feishu.calls(FeishuCall.PATCH) - (cards - left), left);
        }
    }

    private static Messenger messengerOf(FakeFeishu feishu) {
        return FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
                .baseUrl(feishu.baseUrl())
                .build();
    }

    /** Tells one chat's sends from the others', which the fake counts together. */
    private record CountedSends(Messenger binding, String counted, AtomicLong sends) implements Messenger {
        @Override
        public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
            sends.addAndGet(chat.equals(counted) ? 1 : 0);
            return binding.send(chat, idempotencyKey, view);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return binding.update(cardId, view);
        }

        @Override
        public WriteLimits limits() {
            return binding.limits();
        }
    }
}
