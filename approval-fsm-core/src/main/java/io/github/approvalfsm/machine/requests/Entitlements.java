package io.github.approvalfsm.machine.requests;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Escalation;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who may decide each of a run's requests, whom to call on, and which buttons they get. */
final class Entitlements {
    private static final List<Decision> ONCE = List.of(Decision.ALLOW_ONCE, Decision.REJECT);
    private static final List<Decision> ONCE_OR_FOR_RUN = List.of(Decision.values());
    private static final int MOST_MENTIONS = 10;

    private Approvers ofRun;

    /** Stays true when the approvers are replaced, so that nobody lifts the rule by accident. */
    private boolean runExcludesRequester;

    /** Empty if the requester is unknown. */
    private List<String> requesterIds;

    Entitlements(Approvers ofRun, List<String> requesterIds) {
        this.ofRun = ofRun;
        runExcludesRequester = ofRun.excludesRequester();
        this.requesterIds = requesterIds;
    }

    Approvers ofRun() {
        return ofRun;
    }

    void replace(Approvers approvers) {
        ofRun = approvers;
        runExcludesRequester |= approvers.excludesRequester();
    }

    /** Returns the request's approvers, without those whom an escalation adds. */
    Approvers of(Request request) {
        if (goesToRequester(request)) {
            return Approvers.of(requesterIds);
        }
        Approvers approvers = Objects.requireNonNullElse(request.ownApprovers(), ofRun);
        return request.isQuestion() ? approvers.requiring(1) : approvers;
    }

    private boolean goesToRequester(Request request) {
        return request.isQuestion() && request.ownApprovers() == null && !requesterIds.isEmpty();
    }

    boolean mayReject(Request request, Operator person) {
        return of(request).includes(person)
                || escalatedTo(request).filter(added -> added.includes(person)).isPresent();
    }

    /** An escalation to anyone means whoever is in its chat, and not whoever sees the request's other cards. */
    boolean countsOnlyInEscalationChat(Request request, Operator person) {
        return !of(request).includes(person)
                && escalatedTo(request).filter(Approvers::isAnyone).isPresent();
    }

    boolean mayAllow(Request request, Operator person) {
        return mayReject(request, person) && !isBarred(request.pending().asked(), person);
    }

    @Nullable
    String idIfMayAllowAlone(Request request, Operator person) {
        Approvers approvers = of(request);
        if (goesToRequester(request)
                || approvers.required() > 1
                || !approvers.includes(person)
                || isBarred(request.pending().asked(), person)) {
            return null;
        }
        for (String id : person.ids()) {
            if (approvers.isAnyone() || approvers.ids().contains(id)) {
                return id;
            }
        }
        return null;
    }

    /** Those whom an escalation adds decide that request alone, so they neither make a grant nor use one. */
    boolean mayGrant(Request request, Operator person) {
        return offered(request).contains(Decision.ALLOW_FOR_RUN)
                && of(request).includes(person)
                && mayAllow(request, person);
    }

    List<Decision> offered(Request request) {
        if (request.isQuestion()) {
            return List.of();
        }
        return request.pending().asked().grantScope().isPresent() && of(request).required() == 1
                ? ONCE_OR_FOR_RUN
                : ONCE;
    }

    /**
     * A click gives all of a person's ids, so it may show the requester under one that the host did not name.
     * Returns whether it did.
     */
    boolean learnIds(Operator person) {
        if (Collections.disjoint(requesterIds, person.ids()) || requesterIds.containsAll(person.ids())) {
            return false;
        }
        requesterIds = Stream.concat(requesterIds.stream(), person.ids().stream())
                .distinct()
                .toList();
        return true;
    }

    /** Returns why nobody could ever allow a request, or null if somebody could. */
    @Nullable
    String whyNobodyMayAllow(ApprovalRequest asked) {
        if (!excludesRequester(asked)) {
            return null;
        }
        if (requesterIds.isEmpty()) {
            return "exceptRequester() is set, but Origin.requestedBy gave no id that every click carries";
        }
        Approvers approvers = asked.approvers().orElse(ofRun);
        long others = approvers.ids().stream()
                .filter(id -> !requesterIds.contains(id))
                .count();
        return approvers.isAnyone() || others >= approvers.required()
                ? null
                : "without the requester, " + others + " approvers are left, and the request needs "
                        + approvers.required();
    }

    /** Returns the first few of {@code approvers} who could allow the request and are not among {@code leftOut}. */
    List<String> mentions(Request request, Approvers approvers, List<Operator> leftOut) {
        if (goesToRequester(request)) {
            // All these ids are one person.
            return List.of(requesterIds.get(0));
        }
        List<String> skipped =
                new ArrayList<>(excludesRequester(request.pending().asked()) ? requesterIds : List.of());
        leftOut.forEach(person -> skipped.addAll(person.ids()));
        List<String> people = new ArrayList<>(1);
        for (Iterator<String> ids = approvers.ids().iterator(); ids.hasNext() && people.size() < MOST_MENTIONS; ) {
            String id = ids.next();
            if (!skipped.contains(id)) {
                people.add(id);
            }
        }
        return List.copyOf(people);
    }

    private static Optional<Approvers> escalatedTo(Request request) {
        return request.hasEnded() || !request.pending().isEscalated()
                ? Optional.empty()
                : request.pending().asked().escalation().map(Escalation::approvers);
    }

    /** While the requester is unknown, anybody could be them. */
    private boolean isBarred(ApprovalRequest asked, Operator person) {
        return excludesRequester(asked)
                && (requesterIds.isEmpty() || !Collections.disjoint(requesterIds, person.ids()));
    }

    private boolean excludesRequester(ApprovalRequest asked) {
        if (asked.question().isPresent()) {
            return false;
        }
        return runExcludesRequester
                || asked.approvers().filter(Approvers::excludesRequester).isPresent()
                || asked.escalation()
                        .filter(escalation -> escalation.approvers().excludesRequester())
                        .isPresent();
    }
}
