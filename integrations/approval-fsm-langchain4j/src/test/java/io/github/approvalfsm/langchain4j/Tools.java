package io.github.approvalfsm.langchain4j;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.invocation.InvocationParameters;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.Toolbox;
import java.time.Instant;
import java.util.List;
import java.util.Map;

final class Tools extends Toolbox {
    @Tool
    public String shell(String command) {
        return ran(command);
    }

    @Tool
    public String reset(@P(description = "how", required = false) Reset how) {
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
    public String query(String table, @P(description = "where", required = false) String where) {
        return ran(table + " where " + where);
    }

    @Tool
    public String delegate(String task, InvocationParameters parameters) {
        return ApprovalGate.of(ToolPolicy.askAlways())
                .around(Assistant.class)
                .chatModel(new ScriptedModel(subAgent))
                .tools(this)
                .build()
                .chat(task, parameters);
    }

    @Tool
    public String push(String branch, @P(description = "force", defaultValue = "true") boolean force) {
        return ran(branch + " force=" + force);
    }

    @Tool(returnBehavior = ReturnBehavior.IMMEDIATE)
    public String receipt() {
        return ran("receipt");
    }

    @Tool
    public String whoami(InvocationParameters parameters) {
        String keys = parameters.asMap().keySet() + " " + parameters.containsKey(ApprovalGate.RUN);
        parameters.put("seen", true);
        return ran(keys);
    }
}
