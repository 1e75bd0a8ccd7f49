package io.github.approvalfsm.testkit.time;

import io.github.approvalfsm.spi.CardView;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** What happened in a test, by virtual time, for failure messages. */
public final class Timeline {
    public static final String HEADING = "Timeline, in virtual time:";
    private static final int MOST_LINES = 200;

    private final VirtualClock clock;
    private final Deque<String> lines = new ArrayDeque<>();
    private int dropped;

    Timeline(VirtualClock clock) {
        this.clock = clock;
    }

    public synchronized void add(String who, String what) {
        if (lines.size() == MOST_LINES) {
            lines.removeFirst();
            dropped++;
        }
        // Ids come from the test, and must not break one line into two.
        lines.add(String.format(Locale.ROOT, "%10s  %-9s %s", seconds(clock.nanos()), who, what)
                .replaceAll("\\R", " "));
    }

    public static String seconds(long nanos) {
        return String.format(Locale.ROOT, "%.3f s", nanos / 1e9);
    }

    public static String describe(CardView view) {
        if (view.face() instanceof CardView.Task task) {
            return task.toString();
        }
        String face;
        if (view.face() instanceof CardView.Closed closed) {
            face = closed.kind().name();
        } else if (view.face() instanceof CardView.Pending pending) {
            face = pending.required() == 1
                    ? "with buttons"
                    : "with buttons, " + pending.votes().size() + " of " + pending.required() + " votes";
        } else if (view.face() instanceof CardView.Finished finished) {
            face = finished.kind()
                    + finished.report().map(report -> ", " + report.status()).orElse("");
        } else {
            face = "confirming " + ((CardView.Confirming) view.face()).decision();
        }
        return "\"" + view.requestId() + "\" " + face + (view.waiting() == 0 ? "" : ", " + view.waiting() + " waiting");
    }

    public synchronized String render() {
        String skipped = dropped == 0 ? "" : "  (" + dropped + " earlier lines)\n";
        return HEADING + "\n" + skipped + (lines.isEmpty() ? "  (nothing happened)" : String.join("\n", lines));
    }
}
