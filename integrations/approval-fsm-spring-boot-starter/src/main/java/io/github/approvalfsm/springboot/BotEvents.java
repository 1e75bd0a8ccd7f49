package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.model.RunStoppedException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Publishes verified events to the application's listeners. Each event gets a thread, because an agent blocks for
 * minutes and the platform waits 3 s. Nothing queues behind the agents: a message that is one too many is told so at once.
 */
final class BotEvents {
    private static final Logger LOG = LoggerFactory.getLogger(BotEvents.class);
    private static final long LISTENER_PATIENCE_SECONDS = 5;
    private static final ThreadLocal<Boolean> TURNING_AWAY = ThreadLocal.withInitial(() -> false);

    private final ApplicationContext context;
    private final Approvals approvals;
    private final ExecutorService threads;
    private final Semaphore listeners;
    private final Platform platform;
    private final Platform.Inbox inbox;

    BotEvents(ApplicationContext context, Approvals approvals, Platform platform, Routing routing, int maxListeners) {
        this.context = context;
        this.approvals = approvals;
        this.platform = platform;
        listeners = new Semaphore(maxListeners);
        CustomizableThreadFactory named = new CustomizableThreadFactory("approval-fsm-event-");
        named.setDaemon(true);
        threads = Executors.newCachedThreadPool(task -> {
            Thread thread = named.newThread(task);
            // A thread would inherit the loader of whichever library delivered the first event.
            thread.setContextClassLoader(context.getClassLoader());
            return thread;
        });
        inbox = platform.inbox(approvals, routing.replicas(), this::publish, this::start);
    }

    /** Takes an event without blocking. It returns false during shutdown, when the platform should deliver it elsewhere. */
    boolean offer(String verifiedEvent) {
        if (threads.isShutdown()) {
            return false;
        }
        take(verifiedEvent);
        return true;
    }

    /** Takes an event that will not be delivered again. During shutdown its sender is told that the bot is busy. */
    void take(String verifiedEvent) {
        if (platform.isMessage(verifiedEvent)) {
            inbox.events().accept(verifiedEvent);
        } else {
            Object event = platform.otherEvent(verifiedEvent);
            start(() -> run(event, phrase -> {}));
        }
    }

    void refuseMore() {
        threads.shutdown();
    }

    /** Gives a tool that is running a moment to finish, and then interrupts it. */
    void awaitListeners() {
        try {
            if (!threads.awaitTermination(LISTENER_PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                LOG.warn("Interrupting the listeners that are still working on a chat event");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threads.shutdownNow();
    }

    /** The listeners run inside the inbox's call, since that is how the inbox knows that a task is under way. */
    private void publish(ChatMessage message) {
        boolean startsAgent = message.addressesBot() && !message.text().isEmpty();
        Object event = startsAgent ? platform.messageEvent(message, approvals) : message;
        run(event, startsAgent ? phrase -> inbox.tell().accept(message, phrase) : phrase -> {});
    }

    /** Runs a task that publishes one event. Without room, it runs the task here, only to turn that event away. */
    private void start(Runnable task) {
        if (!listeners.tryAcquire()) {
            turnAway("approval-fsm.max-concurrent-messages is reached", task);
            return;
        }
        try {
            threads.execute(() -> {
                try {
                    task.run();
                } finally {
                    listeners.release();
                }
            });
        } catch (RejectedExecutionException | OutOfMemoryError e) {
            // The error says that the system has no thread to give, which must not cost a place for good.
            listeners.release();
            turnAway(threads.isShutdown() ? "the application is closing" : "no thread could be started", task);
        }
    }

    private void run(Object event, Consumer<Phrase> tellSender) {
        if (TURNING_AWAY.get()) {
            tellSender.accept(Phrase.ANSWER_BUSY);
            return;
        }
        try {
            context.publishEvent(event);
        } catch (RuntimeException | Error e) {
            if (RunStoppedException.caused(e) || (event instanceof ChatMessageEvent message && message.wasStopped())) {
                LOG.debug("A listener for a chat event ended because a person stopped its run");
            } else if (threads.isShutdown() || !approvals.isOpen()) {
                LOG.info(
                        "A listener for a chat event ended with {} during shutdown",
                        e.getClass().getName());
            } else {
                LOG.error("A listener for a chat event failed", Failures.masked(e, approvals.masker()));
                tellSender.accept(Phrase.ANSWER_FAILED);
            }
        }
    }

    private static void turnAway(String reason, Runnable task) {
        LOG.warn("Turned a chat event away, because {}", reason);
        TURNING_AWAY.set(true);
        try {
            task.run();
        } finally {
            TURNING_AWAY.remove();
        }
    }
}
