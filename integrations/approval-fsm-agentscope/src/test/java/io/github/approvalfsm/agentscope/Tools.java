package io.github.approvalfsm.agentscope;

import io.agentscope.core.ReActAgent;
import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.message.Msg;
import io.agentscope.core.tool.Tool;
import io.agentscope.core.tool.ToolParam;
import io.github.approvalfsm.gate.ToolPolicy;
import io.github.approvalfsm.gatesuite.Toolbox;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

final class Tools extends Toolbox {
    @Tool
    public String shell(@ToolParam(name = "command") String command) {
        return ran(command);
    }

    @Tool
    public String reset(@ToolParam(name = "how", required = false) Reset how) {
        return ran(how);
    }

    @Tool
    public String purge(@ToolParam(name = "options") Purge options) {
        return ran(options);
    }

    @Tool
    public String scale(@ToolParam(name = "replicas") Map<String, Integer> replicas) {
        return ran(replicas);
    }

    @Tool
    public String offer(@ToolParam(name = "shops") Map<String, Price> shops) {
        return ran(shops);
    }

    @Tool
    public String promote(@ToolParam(name = "modes") Map<String, Mode> modes) {
        return ran(modes);
    }

    @Tool
    public String label(@ToolParam(name = "labels") Map<String, String> labels) {
        return ran(labels);
    }

    @Tool
    public String rollOut(@ToolParam(name = "plan") Rollout plan) {
        return ran(plan);
    }

    @Tool
    public String reprice(@ToolParam(name = "prices") List<Price> prices) {
        return ran(prices);
    }

    @Tool
    public String lock(@ToolParam(name = "on") boolean on) {
        return ran(on);
    }

    @Tool
    public String reboot() {
        return ran("reboot");
    }

    @Tool
    public String history(@ToolParam(name = "since") Instant since) {
        return ran(since);
    }

    @Tool
    public String query(
            @ToolParam(name = "table") String table, @ToolParam(name = "where", required = false) String where) {
        return ran(table + " where " + where);
    }

    @Tool
    public Mono<String> delegate(@ToolParam(name = "task") String task, RuntimeContext context) {
        return ReActAgent.builder()
                .name("helper")
                .model(new ScriptedModel(subAgent))
                .toolkit(ApprovalGate.of(ToolPolicy.askAlways()).around(this))
                .build()
                .call(task, context)
                .map(Msg::getTextContent);
    }

    @Tool
    public String deploy(@ToolParam(name = "app") String app, @ToolParam(name = "env") String env) {
        return ran(app + " " + env);
    }

    @Tool
    public String whoami(RuntimeContext context) {
        String keys = context.getExtra().keySet().toString();
        context.put("seen", "yes");
        context.put(Mode.class, Mode.SOFT);
        return ran(keys);
    }
}
