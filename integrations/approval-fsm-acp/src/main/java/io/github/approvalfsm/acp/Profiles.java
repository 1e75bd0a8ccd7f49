package io.github.approvalfsm.acp;

import java.util.Map;

/** The agents that the client knows. */
final class Profiles {
    /** By the names that the agents give themselves. */
    private static final Map<String, Profile> KNOWN = Map.of(
            "@agentclientprotocol/claude-agent-acp", new ClaudeProfile(),
            "@agentclientprotocol/codex-acp", new CodexProfile(),
            "gemini-cli", new GeminiProfile(),
            "qwen-code", new QwenProfile(),
            "OpenCode", new OpenCodeProfile());

    private Profiles() {}

    static Profile named(String name) {
        return KNOWN.getOrDefault(name, new Profile());
    }

    /** An agent tells its name only once it runs, so each gets the variables of all. It reads only its own. */
    static void prepareForAny(Environment environment, Folder folder) {
        KNOWN.values().forEach(profile -> profile.prepare(environment, folder));
    }
}
