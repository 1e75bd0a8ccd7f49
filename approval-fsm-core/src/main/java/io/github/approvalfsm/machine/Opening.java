package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.card.CardContext;
import io.github.approvalfsm.machine.card.CardRules;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.text.VisibleText;
import io.github.approvalfsm.machine.time.Backoff;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RunId;

/** What a run is opened with. {@code shownOrigin} is the origin's title, made ready for cards. */
public record Opening(RunId id, String chat, Approvers approvers, Origin origin, Comment shownOrigin) {
    CardContext cardContext(RequestsView requests, CardRules rules, Backoff backoff) {
        String requester =
                origin.requester().map(person -> VisibleText.line(person.id())).orElse("");
        return new CardContext(id, chat, shownOrigin.shown().marked(), requester, requests, rules, backoff);
    }
}
