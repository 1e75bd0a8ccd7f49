package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.testkit.FeishuCall;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Counts what one run with one approval costs in platform calls, with default timings on the real clock. */
final class FeishuCalls {
    private FeishuCalls() {}

    static List<Row> measure() {
        try (LoopbackBot bot = new LoopbackBot(UnaryOperator.identity())) {
            bot.approve(1);
            Checks.awaitRelease(bot.approvals);
            int tokens = bot.feishu.calls(FeishuCall.TOKEN);
            int calls = Arrays.stream(FeishuCall.values())
                            .mapToInt(bot.feishu::calls)
                            .sum()
                    - tokens;
            String measured = Row.text(
                    "%d: %d send, %d patches; and %d for the token, which all runs share",
                    calls, bot.feishu.calls(FeishuCall.SEND), bot.feishu.calls(FeishuCall.PATCH), tokens);
            return List.of(new Row("Feishu calls for a run with one approval", measured));
        }
    }
}
