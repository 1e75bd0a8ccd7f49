package io.github.approvalfsm.springboot;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import org.springframework.context.event.EventListener;

/** A bot's own code: it asks about the text of each message, and answers with the outcome. */
final class Agent {
    @EventListener
    void answer(ChatMessageEvent message) throws InterruptedException {
        try (ApprovalRun run =
                message.openRun(Approvers.of(message instanceof FeishuMessageEvent ? "ou_alice" : "UALICE"))) {
            Outcome outcome = run.askAndWait(Bots.request(message.text()));
            message.reply(outcome.kind() + " " + message.text());
        }
    }
}
