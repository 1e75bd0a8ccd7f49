package io.github.approvalfsm.testkit;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.testkit.time.Timeline;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * An {@link ApprovalHarness} that JUnit Jupiter 5 or 6 closes after each test.
 *
 * <pre>{@code
 * @RegisterExtension final ApprovalKit kit = ApprovalKit.create();
 * }</pre>
 *
 * <p>Each test gets a new engine, new fakes and new time, even from a static field, so do not keep those from one test
 * to the next. A {@code with} method that is called inside a test holds for that test alone. A test that fails for any
 * reason gets the timeline attached.
 */
public final class ApprovalKit extends ApprovalHarness implements BeforeEachCallback, AfterEachCallback {
    private final AtomicReference<RunningTest> running = new AtomicReference<>();

    private record RunningTest(String id, Settings settingsBefore) {}

    private ApprovalKit() {}

    /** Returns a kit whose engine has every default and no gateway. */
    public static ApprovalKit create() {
        return new ApprovalKit();
    }

    @Override
    public ApprovalKit withGateway() {
        super.withGateway();
        return this;
    }

    @Override
    public ApprovalKit withEngine(Consumer<Approvals.Builder> step) {
        super.withEngine(step);
        return this;
    }

    @Override
    public ApprovalKit withPatience(Duration patience) {
        super.withPatience(patience);
        return this;
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        if (!running.compareAndSet(null, new RunningTest(context.getUniqueId(), settings()))) {
            throw new IllegalStateException(
                    "two tests use one ApprovalKit at once; for parallel tests, give each test instance its own");
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        RunningTest test = running.get();
        if (test == null || !test.id().equals(context.getUniqueId())) {
            return;
        }
        try {
            context.getExecutionException()
                    .filter(failure -> !String.valueOf(failure.getMessage()).contains(Timeline.HEADING))
                    .ifPresent(failure -> failure.addSuppressed(new History(timeline())));
            close();
        } finally {
            restore(test.settingsBefore());
            running.set(null);
        }
    }

    /** Carries the timeline into a test report, with no stack trace of its own. */
    private static final class History extends RuntimeException {
        private static final long serialVersionUID = 1;

        History(String timeline) {
            super(timeline, null, false, false);
        }
    }
}
