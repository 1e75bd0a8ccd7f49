package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.model.Timing;

/** The best that Feishu's documented limits allow, with sliding windows and calls that take no time. */
final class Floors {
    private static final int CHAT_PER_SECOND = 5;
    private static final int APP_PER_SECOND = 50;
    private static final int APP_PER_MINUTE = 1_000;

    private Floors() {}

    static String burstInOneChat(int cards) {
        return Row.burst(cards, (cards - 1) / CHAT_PER_SECOND * 1_000L);
    }

    static String burstInManyChats(int cards) {
        int before = cards - 1;
        return Row.burst(cards, (before / APP_PER_MINUTE * 60L + before % APP_PER_MINUTE / APP_PER_SECOND) * 1_000);
    }

    static String shutdown(int cards) {
        return Row.shutdown(
                0,
                Math.max(
                        0,
                        cards
                                - APP_PER_SECOND
                                        * Timing.SHUTDOWN_WAIT.byDefault().toSeconds()));
    }
}
