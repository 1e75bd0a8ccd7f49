package io.github.approvalfsm.engine;

import io.github.approvalfsm.TimedGrant;
import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.requests.Grant;
import io.github.approvalfsm.machine.time.Alarm;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The engine's timed grants that have yet to end. Thread-safe.
 *
 * <p>A run's step that may give or use a grant holds this object's lock from start to finish, inside the run's own lock.
 * So a grant ends before such a step or after it, and never in the middle. A method that takes a list of work adds to it
 * what must wait until no lock is held.
 */
public final class Grants {
    /** Each keeps its run in memory, so only the runs that used a grant last are told of its end. */
    private static final int MOST_FOLLOWERS = 20;

    /** A run whose task card shows a grant. It is called with no lock held. */
    @FunctionalInterface
    interface Follower {
        /** The grant has ended for this cause or, if there is none, the run will not be told when it does. */
        void lastNewsOf(String grantId, Optional<Cause> end);
    }

    private final Threads threads;
    private final List<AuditFeed> feeds;

    /** Oldest first. */
    private final Map<String, Entry> byId = new LinkedHashMap<>();

    /** Each grant is under its conversation, its chat and the chat of its run's cards. */
    private final Index<String, Entry> byPlace = new Index<>();

    private volatile boolean isAmongReplicas;
    private boolean isClosed;

    Grants(Threads threads, List<AuditFeed> feeds) {
        this.threads = threads;
        this.feeds = feeds;
    }

    /** Replicas share no grants, so from now on a new run keeps its grants to itself. */
    public void noteReplicas() {
        isAmongReplicas = true;
    }

    boolean isAmongReplicas() {
        return isAmongReplicas;
    }

    synchronized <T> T unchangedDuring(Supplier<T> step) {
        return step.get();
    }

    /** Returns the grants that the run may use, the newest first. */
    synchronized List<Grant> of(GrantHolder run, Moment now, List<Runnable> work) {
        return live(sharedWith(run), now, work).stream()
                .map(entry -> entry.grant)
                .toList();
    }

    private List<Entry> sharedWith(GrantHolder run) {
        return byPlace.all(run.conversation()).stream()
                .filter(entry -> entry.holder.sharesGrantsWith(run))
                .toList();
    }

    /** Ends those whose time has come, since a timer may be late, and returns the others. */
    private List<Entry> live(List<Entry> entries, Moment now, List<Runnable> work) {
        entries.stream()
                .filter(entry -> now.hasReached(entry.grant.end()))
                .forEach(entry -> entry.end(Cause.EXPIRED, Optional.empty(), work));
        return entries.stream().filter(Entry::isLive).toList();
    }

    /** Keeps what a run's step has given, and counts what it has used. */
    void follow(GrantHolder run, Follower follower, List<Effect> effects, List<Runnable> work) {
        for (Effect effect : effects) {
            if (effect instanceof Effect.KeepGrant given) {
                add(run, follower, given.grant(), work);
            } else if (effect instanceof Effect.CountUse use) {
                used(run, follower, use.grant(), work);
            }
        }
    }

    /** Keeps a new grant. Past a limit the oldest one ends, which only means that people are asked again. */
    private synchronized void add(GrantHolder run, Follower follower, Grant grant, List<Runnable> work) {
        List<Entry> own = live(sharedWith(run), threads.now(), work);
        if (own.size() >= Limits.GRANTS_PER_CONVERSATION) {
            own.get(own.size() - 1).end(Cause.OVER_LIMIT, Optional.empty(), work);
        } else if (byId.size() >= Limits.GRANTS) {
            byId.values().iterator().next().end(Cause.OVER_LIMIT, Optional.empty(), work);
        }
        Entry entry = new Entry(run, grant);
        byId.put(grant.id(), entry);
        entry.followedBy(run, follower, work);
        entry.setAlarm();
        if (isClosed) {
            entry.end(Cause.SHUTDOWN, Optional.empty(), work);
        }
    }

    private synchronized void used(GrantHolder run, Follower follower, Grant grant, List<Runnable> work) {
        Entry entry = byId.get(grant.id());
        if (entry != null) {
            entry.uses++;
            entry.followedBy(run, follower, work);
        }
    }

    /** Ends the grants that cover only this run. */
    synchronized void runEnded(GrantHolder run, List<Runnable> work) {
        if (run.isAlone()) {
            sharedWith(run).forEach(entry -> entry.end(Cause.RUN_ENDED, Optional.empty(), work));
        }
    }

    /** Ends the grants that the run could use, and any other in its conversation that the person may stop. */
    synchronized void runStopped(GrantHolder run, Operator person, List<Runnable> work) {
        stop(
                run.conversation(),
                person,
                entry -> entry.holder.sharesGrantsWith(run) || entry.mayStop(person, true),
                work);
    }

    /** Ends the grants in a conversation that are for this person or, if {@code asApprover}, that they could give. */
    public boolean stopIn(String conversation, Operator person, boolean asApprover) {
        return change(work -> stop(
                conversation,
                person,
                entry -> entry.holder.conversation().equals(conversation) && entry.mayStop(person, asApprover),
                work));
    }

    /** Ends the grants for this person in every conversation of a chat. Like the method above, it says whether any ended. */
    public boolean stopOwn(String chat, Operator person) {
        return change(work -> stop(chat, person, entry -> entry.holder.isRequester(person), work));
    }

    public boolean anyIn(String conversation) {
        return !byPlace.newest(conversation, 1).isEmpty();
    }

    private boolean stop(String place, Operator person, Predicate<Entry> isReached, List<Runnable> work) {
        List<Entry> reached = live(byPlace.all(place).stream().filter(isReached).toList(), threads.now(), work);
        reached.forEach(entry -> entry.end(Cause.STOPPED, Optional.of(person), work));
        return !reached.isEmpty();
    }

    public List<TimedGrant> all() {
        return change(work -> List.copyOf(live(List.copyOf(byId.values()), threads.now(), work)));
    }

    void close() {
        change(work -> {
            isClosed = true;
            List.copyOf(byId.values()).forEach(entry -> entry.end(Cause.SHUTDOWN, Optional.empty(), work));
            return true;
        });
    }

    /** For a caller that holds no lock. */
    private <T> T change(Function<List<Runnable>, T> change) {
        List<Runnable> work = new ArrayList<>();
        T result = unchangedDuring(() -> change.apply(work));
        work.forEach(Runnable::run);
        return result;
    }

    private final class Entry implements TimedGrant {
        private final GrantHolder holder;
        private final Grant grant;
        private final List<Index<String, Entry>.Entry> places;
        private final AlarmClock alarmClock = new AlarmClock(threads.scheduler(), this::ring);
        private final Map<RunId, Follower> followers = new LinkedHashMap<>();
        private long uses;

        Entry(GrantHolder holder, Grant grant) {
            this.holder = holder;
            this.grant = grant;
            places = Stream.of(holder.conversation(), holder.chat(), holder.cardsIn())
                    .distinct()
                    .map(place -> byPlace.add(place, this))
                    .toList();
        }

        boolean isLive() {
            return byId.containsKey(grant.id());
        }

        boolean mayStop(Operator person, boolean asApprover) {
            return holder.isRequester(person)
                    || (asApprover && grant.approvers().stream().anyMatch(named -> named.includes(person)));
        }

        void followedBy(GrantHolder run, Follower follower, List<Runnable> work) {
            followers.remove(run.run());
            followers.put(run.run(), follower);
            if (followers.size() > MOST_FOLLOWERS) {
                var oldestFirst = followers.values().iterator();
                Follower oldest = oldestFirst.next();
                oldestFirst.remove();
                work.add(() -> oldest.lastNewsOf(grant.id(), Optional.empty()));
            }
        }

        void setAlarm() {
            Moment now = threads.now();
            long at = Math.max(now.monotonic(), now.whenReaching(grant.end()));
            alarmClock.set(now.monotonic(), isLive() ? new Alarm(at, Scheduler.Purpose.EXPIRY) : Alarm.NONE);
        }

        private void ring() {
            change(work -> {
                alarmClock.rang();
                live(List.of(this), threads.now(), work).forEach(Entry::setAlarm);
                return true;
            });
        }

        boolean end(Cause cause, Optional<Operator> by, List<Runnable> work) {
            if (byId.remove(grant.id()) == null) {
                return false;
            }
            places.forEach(Index.Entry::remove);
            setAlarm();
            var ended = new AuditEvent.GrantEnded(holder.run(), threads.now().instant(), grant.id(), cause, by, uses);
            for (AuditFeed feed : feeds) {
                feed.enqueue(holder.run(), List.of(new Effect.Audit(ended, true)), true);
                work.add(feed::flush);
            }
            followers.values().forEach(follower -> work.add(() -> follower.lastNewsOf(grant.id(), Optional.of(cause))));
            followers.clear();
            return true;
        }

        @Override
        public boolean revoke() {
            return change(work -> !live(List.of(this), threads.now(), work).isEmpty()
                    && end(Cause.CANCELLED, Optional.empty(), work));
        }

        @Override
        public String id() {
            return grant.id();
        }

        @Override
        public RunId run() {
            return holder.run();
        }

        @Override
        public String tool() {
            return grant.tool();
        }

        @Override
        public String scope() {
            return grant.scope();
        }

        @Override
        public Optional<Operator> requester() {
            return holder.requester();
        }

        @Override
        public Optional<String> conversation() {
            return holder.isAlone() ? Optional.empty() : Optional.of(holder.conversation());
        }

        @Override
        public List<Operator> givers() {
            return grant.givers();
        }

        @Override
        public Instant endsAt() {
            return grant.end().instant();
        }

        @Override
        public long uses() {
            return unchangedDuring(() -> uses);
        }

        @Override
        public String toString() {
            return "TimedGrant[" + grant.id() + "]";
        }
    }
}
