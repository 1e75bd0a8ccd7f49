package io.github.approvalfsm.springai;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.DefaultChatOptions;
import org.springframework.ai.model.tool.DefaultToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The public methods that only the options of Spring AI 1.1 have. The gate is compiled against 2.0, so it calls them by name. */
final class Version1 {
    static final boolean IN_USE = ClassUtils.hasMethod(ToolCallingChatOptions.class, "setToolCallbacks", List.class);

    private Version1() {}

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
