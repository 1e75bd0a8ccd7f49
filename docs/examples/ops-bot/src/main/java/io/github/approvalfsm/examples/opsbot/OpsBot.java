package io.github.approvalfsm.examples.opsbot;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.gate.ToolCall;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.springai.ApprovalGate;
import io.github.approvalfsm.springboot.ChatMessageEvent;
import java.time.Duration;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.event.EventListener;

@SpringBootApplication
public class OpsBot {
    final Team team; // call team.replace(ids) when people join or leave
    private final ChatClient agent;

    OpsBot(ChatModel model, Releases releases, @Value("${ops.team}") String[] teamIds) {
        team = Team.of(teamIds);
        Approvers twoOthers = Approvers.from(team).requiring(2).exceptRequester();
        Predicate<ToolCall> isWebPod = call -> call.argument("pod").matches("web-\\d+");
        ToolPolicy policy = ToolPolicy.askAlways()
                .allow("version")
                .ask("deploy", (call, request) -> {
                    if (!call.argument("environment").equals("STAGING")) {
                        request.approvers(twoOthers);
                    }
                })
                .ask("restart", (call, request) -> request.approvers(twoOthers))
                .offerGrant("restart", isWebPod, "restarting web pods", Duration.ofMinutes(30));
        ChatClient.Builder gated = ApprovalGate.of(policy).around(ChatClient.builder(model));
        agent = gated.defaultTools(releases).build();
    }

    @EventListener
    void answer(ChatMessageEvent message) {
        try (ApprovalRun run = message.openRun(Approvers.from(team))) {
            var prompt = agent.prompt(message.text()).toolContext(Map.of(ApprovalGate.RUN, run));
            run.progress("Started on your task");
            message.replyMarkdown(prompt.call().content());
        }
    }

    public static void main(String[] args) {
        SpringApplication.run(OpsBot.class, args);
    }
}
