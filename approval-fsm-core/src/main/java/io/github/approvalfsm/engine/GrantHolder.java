package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.Opening;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RunId;
import java.util.Collections;
import java.util.Optional;

/**
 * A run, as far as timed grants are concerned: who asks, and where.
 *
 * @param conversation that of the message that the run was opened on, or else a name of its own
 * @param cardsIn the chat that gets its cards. "Anyone" means other people in each chat, so no grant spans two
 * @param isAlone whether its grants cover only this run, and end with it
 */
record GrantHolder(
        RunId run, String chat, String conversation, String cardsIn, Optional<Operator> requester, boolean isAlone) {
    static GrantHolder of(Opening opening, Directory directory, boolean isAmongReplicas) {
        Optional<Said> repliedTo = directory.messages.get(opening.address());
        Optional<Said> task = directory.taskOf(opening.id().key(), opening.address());
        Optional<Operator> requester = opening.origin().requester();
        return new GrantHolder(
                opening.id(),
                task.map(Said::chat).orElse(opening.chat()),
                task.map(Said::conversation).orElse(opening.id().generation()),
                repliedTo.map(Said::chat).orElse(opening.chat()),
                requester,
                task.isEmpty() || requester.isEmpty() || isAmongReplicas);
    }

    boolean sharesGrantsWith(GrantHolder other) {
        if (isAlone || other.isAlone) {
            return run.equals(other.run);
        }
        return chat.equals(other.chat)
                && conversation.equals(other.conversation)
                && cardsIn.equals(other.cardsIn)
                && other.requester.filter(this::isRequester).isPresent();
    }

    boolean isRequester(Operator person) {
        return requester
                .filter(own -> !Collections.disjoint(own.ids(), person.ids()))
                .isPresent();
    }
}
