package io.github.approvalfsm.inbox;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.FakeChat;
import io.github.approvalfsm.testkit.SaidMessage;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A chat in which Alice may decide, on virtual time. */
abstract class InboxStory {
    static final String ALLOWED = "已允许。\nAllowed.";
    static final String HINT = "Nothing is decided yet";

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private int names;

    record Asked(ApprovalRun run, CompletableFuture<Outcome> outcome, SeenCard card) {
        /** Puts the code of the card in place of each CODE. */
        String fill(String text) {
            return text.replace("CODE", card.code());
        }
    }

    FakeChat team() {
        return kit.chat("team");
    }

    ApprovalRun open(String address) {
        return kit.approvals().open("run-" + names++, address, Approvers.of("alice"));
    }

    /** Asks in a run of its own, and returns once its card is in the team's chat. */
    Asked ask(String id) {
        return ask(open("team"), id);
    }

    Asked ask(ApprovalRun run, String id) {
        CompletableFuture<Outcome> outcome = run.ask(request(id));
        kit.settle();
        return new Asked(run, outcome, team().card(id));
    }

    static ApprovalRequest request(String id) {
        return ApprovalRequest.builder("bash").id(id).build();
    }

    ChatMessage.Builder sentAgo(Duration age, Operator sender) {
        return ChatMessage.builder(
                "message-" + names++, "team", sender, kit.scheduler().now().minus(age));
    }

    /** Types as Alice, and returns the bot's replies, or "task" if the message went to the bot's own code. */
    String say(String text) {
        return responseTo(team().say("alice", text));
    }

    String responseTo(SaidMessage message) {
        kit.settle();
        return String.join("\n", message.replies()) + (message.reachedBot() ? "task" : "");
    }
}
