package io.github.approvalfsm.examples.feishubot;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.feishu.TextMessage;
import io.github.approvalfsm.feishu.TypedDecisions;
import java.util.function.Consumer;

/** Takes typed decisions from the message events of the run's group. A real bot would post the reply. */
final class Messages {
    private Messages() {}

    static Consumer<String> decide(String botOpenId, ApprovalRun run, String chat, Consumer<String> output) {
        TypedDecisions typed = TypedDecisions.forBot(botOpenId);
        return event -> TextMessage.in(event)
                .filter(message -> message.chatId().equals(chat))
                .flatMap(message -> typed.decide(run, message))
                .ifPresent(reply -> output.accept(reply.text()));
    }
}
