package io.github.approvalfsm.model;

import io.github.approvalfsm.internal.Checks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an agent wants to do. The tool, operation, target, arguments and changed lines are shown whole or not at all, so
 * whatever will be executed belongs there. The reason and details may be shortened. Text that was not set is the empty
 * string.
 */
public final class ApprovalRequest implements Prompt {
    private final String id;
    private final String tool;
    private final String operation;
    private final String target;
    private final String reason;
    private final String details;
    private final @Nullable Duration timeout;
    private final @Nullable Approvers approvers;
    private final @Nullable String grantScope;
    private final @Nullable Duration grantDuration;
    private final Map<String, String> arguments;
    private final List<TextChange> changes;
    private final List<String> otherChats;
    private final @Nullable Escalation escalation;

    private ApprovalRequest(Builder builder) {
        id = builder.id != null ? builder.id : ShortIds.next();
        tool = builder.tool;
        operation = builder.operation;
        target = builder.target;
        reason = builder.reason;
        details = builder.details;
        timeout = builder.timeout;
        approvers = builder.approvers;
        grantScope = builder.grantScope;
        grantDuration = builder.grantDuration;
        arguments = builder.arguments.isEmpty()
                ? Map.of()
                : Collections.unmodifiableMap(new LinkedHashMap<>(builder.arguments));
        changes = List.copyOf(builder.changes);
        otherChats = List.copyOf(builder.otherChats);
        escalation = builder.escalation;
    }

    /**
     * Starts a request to use {@code tool}.
     *
     * @throws IllegalArgumentException if {@code tool} is blank
     */
    public static Builder builder(String tool) {
        return new Builder(tool);
    }

    /** Returns the id, which a run takes only once. */
    @Override
    public String id() {
        return id;
    }

    /** Returns the tool's name. */
    public String tool() {
        return tool;
    }

    /** Returns what the tool will do. */
    public String operation() {
        return operation;
    }

    /** Returns the command, path or arguments. */
    public String target() {
        return target;
    }

    /** Returns why the agent asks. */
    public String reason() {
        return reason;
    }

    /** Returns background for the approver. */
    public String details() {
        return details;
    }

    /** Returns this request's own timeout; empty if the engine's applies. */
    @Override
    public Optional<Duration> timeout() {
        return Optional.ofNullable(timeout);
    }

    /** Returns this request's own approvers; empty if the run's apply. */
    @Override
    public Optional<Approvers> approvers() {
        return Optional.ofNullable(approvers);
    }

    /** Returns what a grant would cover; empty if none is offered. */
    public Optional<String> grantScope() {
        return Optional.ofNullable(grantScope);
    }

    /** Returns how long {@link Decision#ALLOW_FOR_A_WHILE} would last; empty unless a timed grant is offered. */
    public Optional<Duration> grantDuration() {
        return Optional.ofNullable(grantDuration);
    }

    /** Returns the named parts, in the order in which they were added. */
    public Map<String, String> arguments() {
        return arguments;
    }

    /** Returns the changes, in the order in which they were added. */
    public List<TextChange> changes() {
        return changes;
    }

    /** Returns the chats that get a copy of the card. */
    @Override
    public List<String> otherChats() {
        return otherChats;
    }

    /** Returns who else is asked if nobody answers; empty if nobody is. */
    @Override
    public Optional<Escalation> escalation() {
        return Optional.ofNullable(escalation);
    }

    @Override
    public String toString() {
        return "ApprovalRequest[" + id + "]";
    }

    /** Collects a request's parts. Not thread-safe. Each method refuses a bad value at once, by name. */
    public static final class Builder {
        private final String tool;
        private @Nullable String id;
        private String operation = "";
        private String target = "";
        private String reason = "";
        private String details = "";
        private @Nullable Duration timeout;
        private @Nullable Approvers approvers;
        private @Nullable String grantScope;
        private @Nullable Duration grantDuration;
        private final Map<String, String> arguments = new LinkedHashMap<>();
        private final Set<String> looksOfNames = new HashSet<>();
        private final List<TextChange> changes = new ArrayList<>();
        private final Set<String> otherChats = new LinkedHashSet<>();
        private @Nullable Escalation escalation;

        private Builder(String tool) {
            this.tool = Checks.notBlank(tool, "tool");
        }

        /** Sets the id, of at most {@link Limits#ID_LENGTH} characters. By default each build makes a short one. */
        public Builder id(String id) {
            this.id = Limits.checkId(id, "request id");
            return this;
        }

        /** Sets what the tool will do, such as {@code write}. Shown whole. */
        public Builder operation(String operation) {
            this.operation = Objects.requireNonNull(operation, "operation is null");
            return this;
        }

        /** Sets the command, path or arguments. Shown whole. */
        public Builder target(String target) {
            this.target = Objects.requireNonNull(target, "target is null");
            return this;
        }

        /**
         * Adds a named part, such as a file's path or its new content. Shown whole, with its own lines.
         *
         * @throws IllegalArgumentException if the name shows nothing, is over {@link Limits#ID_LENGTH} or looks like an
         *     earlier one, or past {@link Limits#ARGUMENTS} arguments
         */
        public Builder argument(String name, String value) {
            Objects.requireNonNull(value, "argument value is null");
            String looks = ArgumentNames.looksOf(Limits.checkId(name, "argument name"));
            Checks.notBlank(looks, "argument name");
            if (arguments.size() == Limits.ARGUMENTS) {
                throw new IllegalArgumentException("a request takes at most " + Limits.ARGUMENTS + " arguments");
            }
            if (!looksOfNames.add(looks)) {
                throw new IllegalArgumentException("argument name is repeated, or looks like an earlier one");
            }
            arguments.put(name, value);
            return this;
        }

        /**
         * Adds a change to a file, which is shown as a diff: every changed line whole, a few lines around them, and a
         * count of the rest. Both texts count in full towards {@link Limits#TEXT_BYTES}. If the file's earlier text is
         * unknown, give the new one as an {@link #argument} instead.
         *
         * @param before the whole text as it is now, or null for a new file
         * @param after the whole text as it will be, or null if the file is deleted
         * @throws IllegalArgumentException if both are null, the path is blank or over {@link Limits#PATH_LENGTH}, or
         *     past {@link Limits#CHANGES} changes
         */
        public Builder change(String path, @Nullable String before, @Nullable String after) {
            if (before == null) {
                if (after == null) {
                    throw new IllegalArgumentException("a change needs a text before or after it, but both are null");
                }
                return add(TextChange.Kind.NEW_FILE, path, "", after);
            }
            return after == null
                    ? add(TextChange.Kind.DELETED_FILE, path, before, "")
                    : add(TextChange.Kind.EDIT, path, before, after);
        }

        /**
         * Adds a change that replaces one piece of a file with another. It is shown as a diff of all their lines, which
         * is labelled as a fragment and has no line numbers. The limits are those of {@link #change}.
         */
        public Builder changeFragment(String path, String before, String after) {
            Objects.requireNonNull(before, "before is null");
            Objects.requireNonNull(after, "after is null");
            return add(TextChange.Kind.FRAGMENT, path, before, after);
        }

        private Builder add(TextChange.Kind kind, String path, String before, String after) {
            Checks.text(Limits.PATH_LENGTH, path, "change path");
            if (changes.size() == Limits.CHANGES) {
                throw new IllegalArgumentException("a request takes at most " + Limits.CHANGES + " changes");
            }
            changes.add(new TextChange(kind, path, before, after));
            return this;
        }

        /** Sets why the agent asks. May be shortened on the card. */
        public Builder reason(String reason) {
            this.reason = Objects.requireNonNull(reason, "reason is null");
            return this;
        }

        /** Sets background for the approver. May be shortened on the card. */
        public Builder details(String details) {
            this.details = Objects.requireNonNull(details, "details is null");
            return this;
        }

        /**
         * Sets a hard limit on this request's wait, counted from {@code ask}, from 1 ms to 365 days. By default the
         * engine's timeout applies.
         */
        public Builder timeout(Duration timeout) {
            this.timeout = Checks.between(Duration.ofMillis(1), timeout, "timeout");
            return this;
        }

        /** Replaces the run's approvers for this request. */
        public Builder approvers(Approvers approvers) {
            this.approvers = Objects.requireNonNull(approvers, "approvers is null");
            return this;
        }

        /**
         * Offers {@link Decision#ALLOW_FOR_RUN}, which covers the run's requests with the same tool and exactly this
         * scope, whatever their target. The card shows it whole, so word it for a person.
         */
        public Builder grantScope(String grantScope) {
            this.grantScope = Checks.notBlank(grantScope, "grantScope");
            grantDuration = null;
            return this;
        }

        /**
         * Offers {@link Decision#ALLOW_FOR_A_WHILE} in place of "Allow for this run". For {@code duration}, in whole
         * seconds, that covers the requests with the same tool and exactly this scope, whatever their target, which the
         * same requester makes in the same conversation. Where several people must allow, each must choose it. Among
         * replicas, or in a run that was not opened on a message, it ends with its run at the latest. An engine with a
         * gateway offers no timed grant.
         *
         * @throws IllegalArgumentException if the scope is blank, or the duration is under a second or over
         *     {@link Limits#GRANT_DURATION}
         */
        public Builder grantScope(String grantScope, Duration duration) {
            Objects.requireNonNull(duration, "grant duration is null");
            if (duration.toSeconds() < 1 || duration.compareTo(Limits.GRANT_DURATION) > 0) {
                throw new IllegalArgumentException("grant duration must be between 1 second and "
                        + Limits.GRANT_DURATION.toHours() + " hours, but is " + duration);
            }
            grantScope(grantScope);
            grantDuration = Duration.ofSeconds(duration.toSeconds());
            return this;
        }

        /**
         * Gives the request a card in this chat too, such as an approver's direct chat. It adds no approver. One
         * decision settles every card.
         *
         * @throws IllegalArgumentException if the chat is blank or too long, or past {@link Limits#OTHER_CHATS} chats
         */
        public Builder alsoIn(String chat) {
            String address = Limits.checkId(chat, "alsoIn chat").strip();
            if (!otherChats.contains(address) && otherChats.size() == Limits.OTHER_CHATS) {
                throw new IllegalArgumentException("alsoIn takes at most " + Limits.OTHER_CHATS + " chats");
            }
            otherChats.add(address);
            return this;
        }

        /**
         * Lets further people decide this request, and gives them a card in {@code chat}, once it has been active for
         * {@code after}, or at once if none of its cards can be delivered. The count required stays the same, and
         * {@link Approvers#anyone()} means anyone in that chat. The request does not expire before then, and the
         * engine's timeout starts anew; only its own {@link #timeout} cuts that short. By default a request never
         * escalates.
         *
         * @throws IllegalArgumentException if it is set already, the wait is negative or over 365 days, the approvers
         *     require more than one, or the chat is blank or too long
         */
        public Builder escalateAfter(Duration after, Approvers approvers, String chat) {
            if (escalation != null) {
                throw new IllegalArgumentException("escalateAfter is set already; a request escalates once");
            }
            escalation = new Escalation(after, approvers, chat);
            return this;
        }

        /**
         * Returns the request.
         *
         * @throws IllegalArgumentException if its own {@link #timeout} would end it before it could escalate
         */
        public ApprovalRequest build() {
            if (timeout != null
                    && escalation != null
                    && timeout.toMillis() <= escalation.after().toMillis()) {
                throw new IllegalArgumentException("timeout (" + timeout + ") leaves no time after escalateAfter ("
                        + escalation.after() + "); make it longer, or leave it out");
            }
            return new ApprovalRequest(this);
        }
    }
}
