package consumer;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.springai.ApprovalGate;
import io.github.approvalfsm.springboot.ChatMessageEvent;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

@Component
record Bot(ChatModel model, MyTools tools) {
    @EventListener
    void answer(ChatMessageEvent message) {
        var agent = ApprovalGate.of(ToolPolicy.askAlways()).around(ChatClient.builder(model)).defaultTools(tools).build();
        try (ApprovalRun run = message.openRun(Approvers.of("ou_alice"))) {
            run.progress("Started on your task");
            message.replyMarkdown(agent.prompt(message.text()).toolContext(Map.of(ApprovalGate.RUN, run)).call().content());
        }
    }
}
