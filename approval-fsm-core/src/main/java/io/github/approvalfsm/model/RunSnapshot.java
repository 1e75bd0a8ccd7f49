package io.github.approvalfsm.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run at one moment, with enough for a host to draw its own status card. */
public final class RunSnapshot {
    private final RunId id;
    private final boolean isOpen;
    private final long version;
    private final Optional<Pending> active;
    private final List<Pending> queued;
    private final List<Outcome> recent;
    private final int unconfirmedDecisions;
    private final Optional<String> cardId;
    private final long lastRenderedVersion;
    private final Optional<Instant> lastDeliveryAt;
    private final Optional<String> lastError;

    /** Makes one from its parts, as a test may. The accessors say what each part means. */
    public RunSnapshot(
            RunId id,
            boolean isOpen,
            long version,
            Optional<Pending> active,
            List<Pending> queued,
            List<Outcome> recent,
            int unconfirmedDecisions,
            Optional<String> cardId,
            long lastRenderedVersion,
            Optional<Instant> lastDeliveryAt,
            Optional<String> lastError) {
        this.id = id;
        this.isOpen = isOpen;
        this.version = version;
        this.active = active;
        this.queued = List.copyOf(queued);
        this.recent = List.copyOf(recent);
        this.unconfirmedDecisions = unconfirmedDecisions;
        this.cardId = cardId;
        this.lastRenderedVersion = lastRenderedVersion;
        this.lastDeliveryAt = lastDeliveryAt;
        this.lastError = lastError;
    }

    /** Returns the run's key and generation. */
    public RunId id() {
        return id;
    }

    /** Returns false once the run has ended. */
    public boolean isOpen() {
        return isOpen;
    }

    /** Returns a number that rises with every change of business state, and with nothing else. */
    public long version() {
        return version;
    }

    /** Returns the request that has the card. */
    public Optional<Pending> active() {
        return active;
    }

    /** Returns the requests behind it, next first. */
    public List<Pending> queued() {
        return queued;
    }

    /** Returns the last few outcomes, newest first; empty once an ended run is released. */
    public List<Outcome> recent() {
        return recent;
    }

    /** Returns how many verdicts the gateway has yet to confirm. */
    public int unconfirmedDecisions() {
        return unconfirmedDecisions;
    }

    /** Returns the current card, once a send has answered. */
    public Optional<String> cardId() {
        return cardId;
    }

    /** Returns the newest version that the card is known to have shown. */
    public long lastRenderedVersion() {
        return lastRenderedVersion;
    }

    /** Returns when a card write or a gateway call last succeeded. */
    public Optional<Instant> lastDeliveryAt() {
        return lastDeliveryAt;
    }

    /** Returns the latest failure, until that channel succeeds again; it may quote the platform. */
    public Optional<String> lastError() {
        return lastError;
    }

    @Override
    public String toString() {
        return "RunSnapshot[" + id + (isOpen ? ", open" : ", ended") + ", version " + version + ", active "
                + active.map(Pending::id).orElse("none") + ", " + queued.size() + " queued]";
    }

    /** A request that has not ended. */
    public static final class Pending {
        private final ApprovalRequest request;
        private final RequestText text;
        private final int sequence;
        private final RequestState state;
        private final Optional<Decision> decision;
        private final List<Operator> votes;
        private final int required;
        private final Instant createdAt;
        private final Instant updatedAt;
        private final Optional<Instant> deadline;

        /** Makes one from its parts, as a test may. The accessors say what each part means. */
        public Pending(
                ApprovalRequest request,
                RequestText text,
                int sequence,
                RequestState state,
                Optional<Decision> decision,
                List<Operator> votes,
                int required,
                Instant createdAt,
                Instant updatedAt,
                Optional<Instant> deadline) {
            this.request = request;
            this.text = text;
            this.sequence = sequence;
            this.state = state;
            this.decision = decision;
            this.votes = List.copyOf(votes);
            this.required = required;
            this.createdAt = createdAt;
            this.updatedAt = updatedAt;
            this.deadline = deadline;
        }

        /** Returns the request as it was asked, unmasked. */
        public ApprovalRequest request() {
            return request;
        }

        /** Returns its text, safe to show. */
        public RequestText text() {
            return text;
        }

        /** Returns its place among the ids that the run has seen, from 1. */
        public int sequence() {
            return sequence;
        }

        /** Returns whether it is queued, shown or resolving. */
        public RequestState state() {
            return state;
        }

        /** Returns the stored decision while it is resolving. */
        public Optional<Decision> decision() {
            return decision;
        }

        /** Returns who has allowed it so far; while it is resolving, who decided. */
        public List<Operator> votes() {
            return votes;
        }

        /** Returns how many people must allow it. */
        public int required() {
            return required;
        }

        /** Returns when it was asked. */
        public Instant createdAt() {
            return createdAt;
        }

        /** Returns when it last changed. */
        public Instant updatedAt() {
            return updatedAt;
        }

        /** Returns when it expires, unless it is resolving or expiry is off. */
        public Optional<Instant> deadline() {
            return deadline;
        }

        /** Returns the request's id. */
        public String id() {
            return request.id();
        }

        private List<Object> parts() {
            return List.of(request, text, sequence, state, decision, votes, required, createdAt, updatedAt, deadline);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other || (other instanceof Pending that && parts().equals(that.parts()));
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }

        @Override
        public String toString() {
            return "Pending" + parts();
        }
    }

    private List<Object> parts() {
        return List.of(
                id,
                isOpen,
                version,
                active,
                queued,
                recent,
                unconfirmedDecisions,
                cardId,
                lastRenderedVersion,
                lastDeliveryAt,
                lastError);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof RunSnapshot that && parts().equals(that.parts()));
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }
}
