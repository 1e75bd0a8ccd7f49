package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.markdown.Markdown;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.slack.SlackMessenger;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.text.RichMasking;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.util.List;
import java.util.stream.LongStream;

/** Parses, masks and draws the longest reply and one ten times as long, and compares the times. Nothing is posted. */
final class LongReplies {
    private static final URI NOWHERE = URI.create("http://127.0.0.1:1");
    private static final List<Messenger> PLATFORMS = List.of(
            SlackMessenger.builder("xoxb-unused").baseUrl(NOWHERE).build(),
            FeishuMessenger.builder("cli_unused", "unused").baseUrl(NOWHERE).build());
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

    private static final String USUAL = """
            ## Cause

            The pool of **api-7** is full, as [the graph](https://example.com/g?a=1) shows. 连接池已满。

            1. Restart it with `kubectl rollout restart`.
               - Its DB_PASSWORD=sunshine1 stays.

            | Pod | State |
            | --- | ----- |
            | api | down  |

            ```bash
            kubectl get pods
            ```

            """;

    /** A text that is its start, and then its unit over and over. */
    private record Shape(String name, String start, String unit) {
        String ofLength(int length) {
            return start + unit.repeat((length - start.length()) / unit.length());
        }
    }

    private static final List<Shape> SHAPES = List.of(
            new Shape("a usual answer", "", USUAL),
            new Shape("one paragraph of emphasis", "", "*a* **b** "),
            new Shape("one table", "a|b\n-|-\n", "1|2\n"),
            new Shape("one list", "", "- a\n"),
            new Shape("markup that never closes", "", "[a](<b *c _d ![e "),
            new Shape("quotes and lists without end", "", "> - "));

    private LongReplies() {}

    static List<Row> measure(Effort effort) {
        int longest = effort.of(Limits.REPLY_LENGTH);
        return SHAPES.stream()
                .map(shape -> {
                    // The large size goes first, and so warms the small one up.
                    double large = leastNanos(shape.ofLength(10 * longest));
                    double small = leastNanos(shape.ofLength(longest));
                    return new Row(
                            Row.text("Markdown of %,d characters against %,d: %s", 10 * longest, longest, shape.name()),
                            Row.text("%.1f times: %s against %s", large / small, Row.time(large), Row.time(small)));
                })
                .toList();
    }

    private static double leastNanos(String markdown) {
        return (double)
                LongStream.generate(() -> nanos(markdown)).limit(3).min().orElseThrow();
    }

    /** The splitter stops at the longest reply, so the whole is drawn too, which a messenger does to say whether it fits. */
    private static long nanos(String markdown) {
        long start = CLOCK.getCurrentThreadCpuTime();
        RichText text = RichMasking.mask(Markdown.parse(markdown), Masker.credentials()::mask);
        if (PLATFORMS.stream().anyMatch(platform -> platform.fitsOneRichReply(text) && markdown.length() > 50_000)) {
            throw new IllegalStateException("most of the text was lost");
        }
        return CLOCK.getCurrentThreadCpuTime() - start;
    }
}
