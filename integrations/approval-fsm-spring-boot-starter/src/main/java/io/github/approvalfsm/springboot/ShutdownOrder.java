package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;

/**
 * Closes the engine as soon as the application starts to close. The web server and the task executors then wait for
 * their threads, and an agent on one of those is waiting for the engine, which as a mere bean would be closed last.
 *
 * <p>This is no {@code Lifecycle}, because Spring also stops those to pause a context that it will start again.
 */
final class ShutdownOrder implements ApplicationListener<ContextClosedEvent> {
    private final ApplicationContext context;
    private final Approvals approvals;
    private final BotEvents events;

    ShutdownOrder(ApplicationContext context, Approvals approvals, BotEvents events) {
        this.context = context;
        this.approvals = approvals;
        this.events = events;
    }

    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        // A child context, such as the management server's, sends its event here too.
        if (context.equals(event.getApplicationContext())) {
            events.refuseMore();
            approvals.beginShutdown();
            // The listeners now have their outcomes, and need the engine once more to reply.
            events.awaitListeners();
            approvals.close();
        }
    }

    @Override
    public boolean supportsAsyncExecution() {
        return false;
    }
}
