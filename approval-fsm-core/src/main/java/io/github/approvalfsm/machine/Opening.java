package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.card.CardContext;
import io.github.approvalfsm.machine.card.CardResult;
import io.github.approvalfsm.machine.card.CardRules;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Backoff;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.text.VisibleText;
import java.util.List;

/**
 * What a run is opened with.
 *
 * @param shownOrigin the origin's title, made ready for cards
 * @param requesterIds empty unless a click by the requester would be recognised
 */
public record Opening(
        RunId id, String chat, Approvers approvers, Origin origin, Comment shownOrigin, List<String> requesterIds) {
    CardContext cardContext(RequestsView requests, CardRules rules, Backoff backoff, List<CardResult> results) {
        String requester =
                origin.requester().map(person -> VisibleText.line(person.id())).orElse("");
        return new CardContext(id, chat, shownOrigin.shown().marked(), requester, requests, rules, backoff, results);
    }
}
