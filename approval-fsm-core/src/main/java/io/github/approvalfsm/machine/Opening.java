package io.github.approvalfsm.machine;

import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.RunId;
import io.github.approvalfsm.text.VisibleText;
import java.util.List;

/**
 * What a run is opened with.
 *
 * @param address where its cards go: a chat, a person, or a message to reply to
 * @param chat the chat that holds that address
 * @param shownOrigin the origin's title, made ready for cards
 * @param requesterIds empty unless a click by the requester would be recognised
 */
public record Opening(
        RunId id,
        String address,
        String chat,
        Approvers approvers,
        Origin origin,
        Comment shownOrigin,
        List<String> requesterIds) {

    /** Returns the requester's id as cards show it, or an empty string. */
    static String requesterOf(Origin origin) {
        return origin.requester().map(person -> VisibleText.line(person.id())).orElse("");
    }
}
