package io.github.approvalfsm.acp;

import static io.github.approvalfsm.acp.ScriptedModel.node;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.github.approvalfsm.acp.ScriptedModel.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How to start each real agent, and how its model does each thing. Every setting here chooses the scripted model, and
 * none makes the agent ask.
 */
enum RealAgent {
    CLAUDE("Bash", "Read", "Edit", "Write") {
        @Override
        AcpAgent.Builder builder(Path home, String model) {
            return AcpAgent.builder(List.of("node", installed("@agentclientprotocol/claude-agent-acp/dist/index.js")))
                    .environment(Map.of("ANTHROPIC_BASE_URL", model, "ANTHROPIC_API_KEY", "made-up"));
        }

        @Override
        Step runIn(Path folder, String command) {
            return run("cd " + folder + " && " + command);
        }

        @Override
        Step fetch(String url) {
            return Step.call("WebFetch", node("{'prompt':'Sum it up'}").put("url", url));
        }

        @Override
        Step ask() {
            return Step.call("AskUserQuestion", node(QUESTIONS));
        }

        @Override
        Step delegate() {
            return Step.call(
                    "Agent", node("{'description':'Notes','prompt':'Take notes.','subagent_type':'general-purpose'}"));
        }

        @Override
        Step plan() {
            return Step.call("EnterPlanMode", node("{}"));
        }
    },

    CODEX("exec_command", "", "", "") {
        @Override
        AcpAgent.Builder builder(Path home, String model) throws IOException {
            settings(home.resolve(".codex/config.toml"), """
                    model = "gpt-6-sol"
                    model_provider = "scripted"
                    [model_providers.scripted]
                    name = "scripted"
                    base_url = "URL/v1"
                    wire_api = "responses"
                    env_key = "MODEL_KEY"
                    """.replace("URL", model));
            return AcpAgent.builder(List.of("node", installed("@agentclientprotocol/codex-acp/dist/index.js")))
                    .environment(Map.of("MODEL_KEY", "made-up"));
        }

        @Override
        Step run(String command) {
            return Step.call(shell, escalated(command));
        }

        @Override
        Step runIn(Path folder, String command) {
            return Step.call(shell, escalated(command).put("workdir", folder.toString()));
        }

        @Override
        List<Step> replace(Path file, String oldText, String newText) throws IOException {
            StringBuilder hunks = new StringBuilder();
            Files.readAllLines(file).stream()
                    .filter(line -> line.contains(oldText))
                    .forEach(line -> hunks.append("\n@@\n-" + line + "\n+" + line.replace(oldText, newText)));
            return List.of(patch("*** Update File: " + file + hunks));
        }

        @Override
        List<Step> write(Path file, String line) {
            return List.of(patch("*** Add File: " + file + "\n+" + line));
        }

        @Override
        Step patch(String body) {
            return Step.call("apply_patch", TextNode.valueOf(wrapped(body)));
        }

        @Override
        Step ask() {
            return Step.call("request_user_input_async", node("""
                    {'questions':[{'title':'Which region?','options':['East','West']},
                                  {'title':'Which size?','options':['Small','Large']}]}"""));
        }

        @Override
        Step delegate() {
            return Step.call("collaboration.spawn_agent", node("{'task_name':'notes','message':'Take notes.'}"));
        }

        private static ObjectNode escalated(String command) {
            return node("{'sandbox_permissions':'require_escalated','justification':'It writes'}")
                    .put("cmd", command);
        }
    },

    GEMINI("run_shell_command", "read_file", "replace", "write_file") {
        @Override
        AcpAgent.Builder builder(Path home, String model) throws IOException {
            settings(home.resolve(".gemini/settings.json"), """
                    {"security": {"auth": {"selectedType": "gemini-api-key"}}, "model": {"name": "gemini-2.5-pro"}}""");
            return AcpAgent.builder(List.of("node", installed("@google/gemini-cli/bundle/gemini.js"), "--acp"))
                    .environment(Map.of("GOOGLE_GEMINI_BASE_URL", model, "GEMINI_API_KEY", "made-up"));
        }

        @Override
        Step runIn(Path folder, String command) {
            return Step.call(
                    shell, command(command).put("dir_path", folder.getFileName().toString()));
        }

        @Override
        ObjectNode replacement(Path file, String oldText, String newText) {
            return file(file)
                    .put("instruction", "Replace it")
                    .put("old_string", oldText)
                    .put("new_string", newText)
                    .put("allow_multiple", true);
        }

        @Override
        Step fetch(String url) {
            return Step.call("web_fetch", node("{}").put("prompt", "Sum up " + url));
        }

        @Override
        Step delegate() {
            return Step.call("invoke_agent", node("{'agent_name':'generalist','prompt':'Take notes.'}"));
        }

        @Override
        Step plan() {
            return Step.call("enter_plan_mode", node("{'reason':'It is a large task'}"));
        }
    },

    QWEN("run_shell_command", "read_file", "edit", "write_file") {
        @Override
        AcpAgent.Builder builder(Path home, String model) {
            return AcpAgent.builder(List.of("node", installed("@qwen-code/qwen-code/cli.js"), "--acp"))
                    .environment(Map.of(
                            "OPENAI_BASE_URL", model + "/v1", "OPENAI_API_KEY", "made-up", "OPENAI_MODEL", "scripted"));
        }

        @Override
        Step runIn(Path folder, String command) {
            return Step.call(
                    shell, command(command).put("directory", folder.toString()).put("is_background", false));
        }

        @Override
        Step fetch(String url) {
            return Step.call("web_fetch", node("{'prompt':'Sum it up'}").put("url", url));
        }

        @Override
        Step ask() {
            return Step.call("ask_user_question", node(QUESTIONS));
        }

        @Override
        Step delegate() {
            return Step.call("agent", node("{'description':'Notes','prompt':'Take notes.','run_in_background':false}"));
        }

        @Override
        Step plan() {
            return Step.call("enter_plan_mode", node("{}"));
        }
    },

    OPENCODE("bash", "read", "edit", "write") {
        @Override
        AcpAgent.Builder builder(Path home, String model) {
            return builder(model, "scripted");
        }

        /** Only the models that are named like OpenAI's get its tool for patches. */
        @Override
        AcpAgent.Builder builderForPatches(Path home, String model) {
            return builder(model, "gpt-5");
        }

        @Override
        Step runIn(Path folder, String command) {
            return Step.call(
                    shell, command(command).put("workdir", folder.getFileName().toString()));
        }

        @Override
        ObjectNode file(Path file) {
            return node("{}").put("filePath", file.toString());
        }

        @Override
        ObjectNode replacement(Path file, String oldText, String newText) {
            return file(file)
                    .put("oldString", oldText)
                    .put("newString", newText)
                    .put("replaceAll", true);
        }

        @Override
        Step patch(String body) {
            return Step.call("apply_patch", node("{}").put("patchText", wrapped(body)));
        }

        @Override
        Step fetch(String url) {
            return Step.call("webfetch", node("{'format':'text'}").put("url", url));
        }

        @Override
        Step delegate() {
            return Step.call("task", node("{'description':'Notes','prompt':'Take notes.','subagent_type':'general'}"));
        }

        private static AcpAgent.Builder builder(String url, String name) {
            String settings = """
                    {"model": "local/NAME", "provider": {"local": {"npm": "@ai-sdk/openai-compatible",
                      "models": {"NAME": {}}, "options": {"baseURL": "ADDRESS/v1", "apiKey": "made-up"}}}}""";
            return AcpAgent.builder(List.of(installed("opencode/bin/opencode"), "acp"))
                    .environment(Map.of(
                            "OPENCODE_CONFIG_CONTENT",
                            settings.replace("NAME", name).replace("ADDRESS", url),
                            // It would otherwise wait for a registry that is not there.
                            "npm_config_offline",
                            "true"));
        }
    };

    private static final String QUESTIONS = """
            {'questions':[
              {'question':'Which region?','header':'Region','multiSelect':false,
               'options':[{'label':'East','description':'Near'},{'label':'West','description':'Cheap'}]},
              {'question':'Which size?','header':'Size','multiSelect':false,
               'options':[{'label':'Small','description':'Slow'},{'label':'Large','description':'Fast'}]}]}""";

    final String shell;
    private final String read;
    private final String edit;
    private final String write;

    RealAgent(String shell, String read, String edit, String write) {
        this.shell = shell;
        this.read = read;
        this.edit = edit;
        this.write = write;
    }

    abstract AcpAgent.Builder builder(Path home, String model) throws IOException;

    AcpAgent.Builder builderForPatches(Path home, String model) throws IOException {
        return builder(home, model);
    }

    Step run(String command) {
        return Step.call(shell, command(command));
    }

    abstract Step runIn(Path folder, String command);

    Step read(Path file) {
        return Step.call(read, file(file));
    }

    /** Replaces a text wherever it is in the file. Most agents edit only what they have read. */
    List<Step> replace(Path file, String oldText, String newText) throws IOException {
        return List.of(read(file), Step.call(edit, replacement(file, oldText, newText)));
    }

    List<Step> write(Path file, String line) {
        Step writing = Step.call(write, file(file).put("content", line + "\n"));
        return Files.exists(file) ? List.of(read(file), writing) : List.of(writing);
    }

    /** Starts a sub-agent, which takes the script's next steps. */
    abstract Step delegate();

    Step patch(String body) {
        throw new UnsupportedOperationException(this + " has no tool for patches");
    }

    Step fetch(String url) {
        throw new UnsupportedOperationException(this + " has no tool that fetches");
    }

    /** Asks for a region and then for a size. */
    Step ask() {
        throw new UnsupportedOperationException(this + " asks no questions");
    }

    Step plan() {
        throw new UnsupportedOperationException(this + " has no tool that changes its mode");
    }

    ObjectNode file(Path file) {
        return node("{}").put("file_path", file.toString());
    }

    ObjectNode replacement(Path file, String oldText, String newText) {
        return file(file).put("old_string", oldText).put("new_string", newText).put("replace_all", true);
    }

    static ObjectNode command(String command) {
        return node("{'description':'A step'}").put("command", command);
    }

    static void settings(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static String wrapped(String patch) {
        return "*** Begin Patch\n" + patch + "\n*** End Patch";
    }

    private static String installed(String file) {
        return Objects.requireNonNull(System.getProperty("agents.modules"), "run this through .ci/coding-agents") + "/"
                + file;
    }
}
