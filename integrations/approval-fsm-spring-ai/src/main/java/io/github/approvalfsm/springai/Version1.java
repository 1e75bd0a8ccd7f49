package io.github.approvalfsm.springai;

import io.github.approvalfsm.gate.Gate;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.DefaultChatOptions;
import org.springframework.ai.model.tool.DefaultToolCallingChatOptions;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** What only Spring AI 1.1 needs. The gate is compiled against 2.0, so it calls the methods of 1.1's options by name. */
final class Version1 {
    static final boolean IN_USE = ClassUtils.hasMethod(ToolCallingChatOptions.class, "setToolCallbacks", List.class);

    /** The gates that have been put around a client or a manager. */
    private static final Set<Gate> SEEING_EVERY_CALL =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private Version1() {}

    static void noteThatItSeesEveryCall(Gate gate) {
        SEEING_EVERY_CALL.add(gate);
    }

    static boolean seesEveryCall(Gate gate) {
        return SEEING_EVERY_CALL.contains(gate);
    }

    /**
     * A manager reads the offered tools' names to find the one that was called, and runs a bean if none matches. That
     * reading is the only moment at which a wrapped tool can stop it, and does not tell which name is sought.
     */
    static void refuseLookupByManager() {
        boolean isLookup = StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(
                                frame -> frame.getClassName().startsWith(Version1.class.getPackageName()))
                        .limit(1)
                        .anyMatch(frame -> frame.getClassName().equals(DefaultToolCallingManager.class.getName())
                                && frame.getMethodName().contains("executeToolCall")));
        if (isLookup) {
            throw new IllegalStateException(
                    "wrapping tools is not enough on Spring AI 1.1, which also runs any bean that"
                            + " the model names. Gate the ChatClient or its ToolCallingManager with around");
        }
    }

    static void requireNoToolNames(@Nullable ChatOptions options) {
        if (options instanceof ToolCallingChatOptions
                && invoke(options, "getToolNames") instanceof Collection<?> names
                && !names.isEmpty()) {
            throw new IllegalStateException(
                    "tools that are given by name cannot be gated; pass " + names + " as ToolCallback objects");
        }
    }

    static ChatOptions with(ToolCallingChatOptions options, List<ToolCallback> tools) {
        ChatOptions copy = copyOf(options);
        invoke(copy, "setToolCallbacks", tools);
        return copy;
    }

    /** Returns options under which the model runs no tool, or null if it would run none under these. */
    static @Nullable ChatOptions withoutToolRuns(@Nullable ChatOptions options) {
        ChatOptions copy;
        if (options instanceof ToolCallingChatOptions) {
            if (Boolean.FALSE.equals(invoke(options, "getInternalToolExecutionEnabled"))) {
                return null;
            }
            copy = copyOf(options);
        } else {
            // Under plain options a model still offers and runs the tools of its own defaults.
            copy = BeanUtils.instantiateClass(DefaultToolCallingChatOptions.class);
            if (options instanceof DefaultChatOptions) {
                BeanUtils.copyProperties(options, copy);
            } else if (options != null) {
                // They belong to a model that has no tools, and may hold settings that a copy would lose.
                return null;
            }
        }
        invoke(copy, "setInternalToolExecutionEnabled", false);
        return copy;
    }

    private static ChatOptions copyOf(ChatOptions options) {
        return (ChatOptions) Objects.requireNonNull(invoke(options, "copy"));
    }

    private static @Nullable Object invoke(ChatOptions options, String name, Object... arguments) {
        Method method = Objects.requireNonNull(
                BeanUtils.findMethodWithMinimalParameters(ToolCallingChatOptions.class, name), name);
        return ReflectionUtils.invokeMethod(method, options, arguments);
    }
}
