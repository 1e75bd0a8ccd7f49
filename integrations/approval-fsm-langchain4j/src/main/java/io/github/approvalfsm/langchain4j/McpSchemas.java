package io.github.approvalfsm.langchain4j;

import dev.langchain4j.internal.Json;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutor;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a tool's schema as its MCP server wrote it. LangChain4j's client keeps only a copy without {@code default},
 * {@code oneOf} and {@code allOf}, and has no public way to the original. The host may not have that client at all.
 */
final class McpSchemas {
    private static final Logger LOG = LoggerFactory.getLogger(McpSchemas.class);
    private static final String MCP = "dev.langchain4j.mcp.";

    private McpSchemas() {}

    static boolean isMcp(ToolExecutor tool) {
        for (Class<?> type = tool.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().startsWith(MCP)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Asks the server, and blocks until it answers. Nothing is kept, since a server may change a default at any time.
     *
     * @return null if the client is of a kind or a version that cannot be asked
     * @throws IllegalArgumentException if the server does not answer, or no longer lists the tool
     */
    static @Nullable Map<?, ?> fetch(ToolExecutor tool, String offeredName, InvocationContext context) {
        Object name;
        List<?> listed;
        try {
            name = read(tool, "fixedToolName") instanceof Optional<?> fixed && fixed.isPresent()
                    ? fixed.get()
                    : offeredName;
            listed = list(read(tool, "mcpClient"), context);
        } catch (InvocationTargetException e) {
            if (e.getCause() != null && e.getCause().getCause() instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalArgumentException("they cannot be checked, because the MCP server did not answer", e);
        } catch (ReflectiveOperationException e) {
            LOG.debug("An MCP client cannot be asked for the server's schema", e);
            return null;
        }
        for (Object entry : listed) {
            if (entry instanceof Map<?, ?> definition
                    && name.equals(definition.get("name"))
                    && definition.get("inputSchema") instanceof Map<?, ?> schema) {
                return schema;
            }
        }
        throw new IllegalArgumentException("they cannot be checked, because the MCP server no longer lists the tool");
    }

    private static List<?> list(Object client, InvocationContext context) throws ReflectiveOperationException {
        Method pages = client.getClass()
                .getDeclaredMethod(
                        "fetchPaginatedList",
                        BiFunction.class,
                        Duration.class,
                        InvocationContext.class,
                        Function.class);
        pages.setAccessible(true);
        Constructor<?> request = Class.forName(
                        MCP + "protocol.McpListToolsRequest",
                        true,
                        client.getClass().getClassLoader())
                .getConstructor(Long.class, String.class);
        BiFunction<Long, String, Object> requests = (id, cursor) -> {
            try {
                return request.newInstance(id, cursor);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        };
        Function<Object, List<?>> tools = McpSchemas::toolsIn;
        return (List<?>) pages.invoke(client, requests, read(client, "toolExecutionTimeout"), context, tools);
    }

    private static List<?> toolsIn(Object response) {
        if (Json.fromJson(response.toString(), Object.class) instanceof Map<?, ?> message
                && message.get("result") instanceof Map<?, ?> result
                && result.get("tools") instanceof List<?> tools) {
            return tools;
        }
        throw new IllegalStateException("the response holds no tools");
    }

    private static Object read(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return Objects.requireNonNull(field.get(owner));
    }
}
