package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.Operator;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Who may do what in a run at one time, judged without the library's own matching.
 *
 * @param panel the run's approvers
 * @param barsRequester whether any approvers of the run have ever left the requester out
 * @param requesterIds the ids that the host gave for the requester, and those that their clicks have added
 */
record Rights(Panel panel, boolean barsRequester, Set<String> requesterIds) {
    Rights withPanel(Panel next) {
        return new Rights(next, barsRequester || next.exceptRequester(), requesterIds);
    }

    Rights afterClickBy(Operator person) {
        if (!isRequester(person) || requesterIds.containsAll(person.ids())) {
            return this;
        }
        Set<String> ids = new HashSet<>(requesterIds);
        ids.addAll(person.ids());
        return new Rights(panel, barsRequester, ids);
    }

    /** Returns the request's approvers, without those whom an escalation adds. */
    Panel panelOf(Ask ask) {
        Panel named = ask.ownPanel != null ? ask.ownPanel : panel;
        if (!ask.isQuestion()) {
            return named;
        }
        return new Panel(goesToRequester(ask) ? requesterIds.stream().sorted().toList() : named.ids(), 1, false);
    }

    private boolean goesToRequester(Ask ask) {
        return ask.isQuestion() && ask.ownPanel == null && !requesterIds.isEmpty();
    }

    boolean offersGrant(Ask ask) {
        return ask.request.grantScope().isPresent() && panelOf(ask).required() == 1;
    }

    boolean mayReject(Ask ask, Operator person, boolean escalated) {
        return panelOf(ask).includes(person) || (escalated && ask.onCall.includes(person));
    }

    boolean isBarred(Ask ask, Operator person) {
        return bars(ask) && (requesterIds.isEmpty() || isRequester(person));
    }

    boolean mayAllowAlone(Ask ask, Operator person) {
        return panelOf(ask).required() == 1 && panelOf(ask).includes(person) && !isBarred(ask, person);
    }

    boolean mayGrant(Ask ask, Operator person) {
        return offersGrant(ask) && mayAllowAlone(ask, person);
    }

    boolean leavesNobodyToAllow(Ask ask) {
        Panel approvers = panelOf(ask);
        boolean tooFew = !approvers.ids().isEmpty() && toMention(ask, approvers).size() < approvers.required();
        boolean teamIsTooSmall =
                approvers.isTeam() && ask.onCall == null && approvers.ids().size() < approvers.required();
        return teamIsTooSmall || (bars(ask) && (requesterIds.isEmpty() || tooFew));
    }

    List<String> toMention(Ask ask, Panel approvers) {
        if (goesToRequester(ask)) {
            return List.of(ask.run.origin.requester().orElseThrow().id());
        }
        return !bars(ask)
                ? approvers.ids()
                : approvers.ids().stream()
                        .filter(id -> !requesterIds.contains(id))
                        .toList();
    }

    private boolean bars(Ask ask) {
        if (ask.isQuestion()) {
            return false;
        }
        return barsRequester
                || (ask.ownPanel != null && ask.ownPanel.exceptRequester())
                || (ask.onCall != null && ask.onCall.exceptRequester());
    }

    private boolean isRequester(Operator person) {
        return !Collections.disjoint(requesterIds, person.ids());
    }
}
