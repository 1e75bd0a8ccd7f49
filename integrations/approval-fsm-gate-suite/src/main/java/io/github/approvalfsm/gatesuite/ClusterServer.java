package io.github.approvalfsm.gatesuite;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** An MCP server on stdio, made with the official SDK. As most servers do, it ignores a key that it does not know. */
final class ClusterServer {
    private static final String DELETE = """
            {"type": "object", "required": ["name"], "additionalProperties": true, "properties": {
              "name": {"type": "string"},
              "backup": {"type": "object", "properties": {"days": {"type": "integer"}}},
              "labels": {"type": "object", "additionalProperties": {"type": "string"}},
              "tiers": {"type": "object", "additionalProperties": {"type": "string", "enum": ["TEST", "PROD"]}},
              "snapshot": {"allOf": [{"type": "object", "properties": {"name": {"type": "string"}}}]},
              "notify": {"oneOf": [{"type": "string"}, {"type": "object", "properties": {"to": {"type": "string"}}}]},
              "move": {"anyOf": [{"type": "object", "properties": {"region": {"type": "string"}}},
                                 {"type": "object", "properties": {"bucket": {"type": "string"}}}]},
              "note": {"description": "A value of any type"}}}""";
    private static final String DRAIN = """
            {"type": "object", "properties": {
              "node": {"type": "string"},
              "force": {"type": "boolean", "default": true}}}""";
    private static final String WIPE = """
            {"type": "object", "properties": {}}""";

    private ClusterServer() {}

    /** Serves until the process that started it ends, and appends each call to the file that is its argument. */
    public static void main(String[] args) {
        Path journal = Path.of(args[0]);
        McpJsonMapper json = McpJsonDefaults.getMapper();
        var server = McpServer.sync(new StdioServerTransportProvider(json)).validateToolInputs(false);
        Map.of("delete_cluster", DELETE, "drain", DRAIN, "wipe", WIPE, "soft_wipe", WIPE)
                .forEach((name, schema) -> server.toolCall(
                        Tool.builder(name, json, schema).description(name).build(),
                        (exchange, call) -> serve(call, journal)));
        server.build();
        ProcessHandle.current().parent().orElseThrow().onExit().join();
        System.exit(0);
    }

    private static CallToolResult serve(CallToolRequest call, Path journal) {
        Map<String, Object> meta = Objects.requireNonNullElse(call.meta(), Map.of());
        String line = new TreeMap<>(call.arguments()) + (meta.isEmpty() ? "" : " _meta=" + meta);
        try {
            Files.write(journal, List.of(line), StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        boolean missing = "missing".equals(call.arguments().get("name"));
        return CallToolResult.builder()
                .addTextContent(missing ? "no such cluster" : "done")
                .isError(missing)
                .build();
    }
}
