package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import io.github.approvalfsm.spi.WriteLimits.Limit;
import io.github.approvalfsm.testkit.time.TestContext;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the fake platform refuses by rule: content, size and rate. */
public final class PlatformRules {
    private final TestContext context;
    private volatile Predicate<CardView> refused = view -> false;
    private volatile int mostCharacters = Integer.MAX_VALUE;
    private List<Limit> limits = List.of();

    /** When each accepted write was made, oldest first. */
    private final Map<Counter, Deque<Long>> accepted = new HashMap<>();

    private record Counter(Limit limit, String subject) {}

    PlatformRules(TestContext context) {
        this.context = context;
    }

    public void refuse(Predicate<CardView> rule) {
        refused = rule;
    }

    public void refuseOver(int characters) {
        mostCharacters = characters;
    }

    public synchronized void enforce(WriteLimits enforced) {
        limits = enforced.limits().stream().distinct().toList();
    }

    public void clear() {
        refuse(view -> false);
        refuseOver(Integer.MAX_VALUE);
        enforce(WriteLimits.none());
    }

    void checkContent(CardView view) {
        if (refused.test(view)) {
            throw new MessengerException(MessengerException.Kind.CONTENT_REFUSED, "the platform refuses this content");
        }
        if (mostCharacters < Integer.MAX_VALUE && CardText.of(view).length() > mostCharacters) {
            throw MessengerException.tooLarge("the card has over " + mostCharacters + " characters");
        }
    }

    /** Counts a write in each sliding window that it belongs to, or refuses it and counts nothing. */
    synchronized void checkRate(WriteKind kind, @Nullable String chat, @Nullable String cardId) {
        long now = context.clock.nanos();
        List<Deque<Long>> windows = new ArrayList<>();
        for (Limit limit : limits) {
            String subject = switch (limit.scope()) {
                case APP -> "";
                case CHAT -> chat;
                case CARD -> cardId;
            };
            if (subject == null || !limit.kinds().contains(kind)) {
                continue;
            }
            Deque<Long> window = accepted.computeIfAbsent(new Counter(limit, subject), key -> new ArrayDeque<>());
            long start = now - limit.window().toNanos();
            while (!window.isEmpty() && window.getFirst() <= start) {
                window.removeFirst();
            }
            if (window.size() >= limit.count()) {
                throw MessengerException.rateLimited(
                        "over the " + limit.scope() + " limit of " + limit.count() + " in " + limit.window(),
                        Duration.ofNanos(window.getFirst() - start),
                        limit.scope());
            }
            windows.add(window);
        }
        windows.forEach(window -> window.addLast(now));
    }
}
