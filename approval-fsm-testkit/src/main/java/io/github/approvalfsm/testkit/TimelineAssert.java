package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.time.Timeline;
import java.util.function.Function;
import java.util.function.Predicate;
import org.assertj.core.api.AbstractObjectAssert;

/**
 * AssertJ assertions whose failures end with the test's timeline.
 *
 * @param <S> the subclass
 * @param <A> what is asserted on
 */
public abstract class TimelineAssert<S extends TimelineAssert<S, A>, A> extends AbstractObjectAssert<S, A> {
    private final Timeline timeline;

    TimelineAssert(A actual, Class<S> self, Timeline timeline) {
        super(actual, self);
        this.timeline = timeline;
    }

    /** Fails unless the part called {@code name} equals {@code expected}. */
    final S has(String name, Function<A, Object> part, Object expected) {
        return has(name, part, expected.toString(), expected::equals);
    }

    final <P> S has(String name, Function<A, P> part, String expected, Predicate<P> test) {
        isNotNull();
        P found = part.apply(actual);
        if (!test.test(found)) {
            throw failure(
                    "Expected %s to be <%s> but was <%s>, in %s%n%s", name, expected, found, actual, timeline.render());
        }
        return myself;
    }
}
