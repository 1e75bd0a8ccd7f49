package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.Toolbox;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;

final class Tools extends Toolbox {
    @Tool
    public String shell(String command) {
        return ran(command);
    }

    @Tool
    public String reset(@ToolParam(required = false) Reset how) {
        return ran(how);
    }

    @Tool
    public String purge(Purge options) {
        return ran(options);
    }

    @Tool
    public String scale(Map<String, Integer> replicas) {
        return ran(replicas);
    }

    @Tool
    public String offer(Map<String, Price> shops) {
        return ran(shops);
    }

    @Tool
    public String promote(Map<String, Mode> modes) {
        return ran(modes);
    }

    @Tool
    public String label(Map<String, String> labels) {
        return ran(labels);
    }

    @Tool
    public String rollOut(Rollout plan) {
        return ran(plan);
    }

    @Tool
    public String reprice(List<Price> prices) {
        return ran(prices);
    }

    @Tool
    public String lock(boolean on) {
        return ran(on);
    }

    @Tool
    public String reboot() {
        return ran("reboot");
    }

    @Tool
    public String history(Instant since) {
        return ran(since);
    }

    @Tool
    public String query(String table, @ToolParam(required = false) String where) {
        return ran(table + " where " + where);
    }

    @Tool
    public String delegate(String task, ToolContext context) {
        return ApprovalGate.of(ToolPolicy.askAlways())
                .around(ChatClient.builder(new ScriptedModel(subAgent)))
                .build()
                .prompt(task)
                .tools(this)
                .toolContext(context.getContext())
                .call()
                .content();
    }

    @Tool(returnDirect = true)
    public String receipt() {
        return ran("receipt");
    }

    @Tool
    public String whoami(ToolContext context) {
        return ran(context.getContext().keySet());
    }

    @Tool
    public String schedule(LocalDate day, Duration length, BigDecimal fee) {
        return ran(day + " " + length + " " + fee);
    }
}
