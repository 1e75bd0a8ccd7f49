package io.github.approvalfsm.agentscope;

import io.agentscope.core.agent.RuntimeContext;
import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.Toolkit;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the gate needs of AgentScope and that has no public way to it. */
final class Internals {
    private static final String METHOD_TOOL = Toolkit.class.getPackageName() + ".ReflectiveFunctionTool";

    private Internals() {}

    /** Returns the toolkit's live map. Registering a tool again would lose its preset parameters and its MCP client. */
    @SuppressWarnings("unchecked")
    static Map<String, AgentTool> toolsOf(Toolkit toolkit) {
        return (Map<String, AgentTool>) read(read(toolkit, "toolRegistry"), "tools");
    }

    /** Returns the {@code @Tool} method behind a tool, or null if it is of another kind. */
    static @Nullable Method methodOf(AgentTool tool) {
        try {
            // Were the class only compared by name, a version without it would show values before their conversion.
            Class<?> type = Class.forName(METHOD_TOOL, false, Toolkit.class.getClassLoader());
            return type.isInstance(tool) ? (Method) field(type, "method").get(tool) : null;
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    /** Lets a copy of a context store its typed values in the original, since nobody can list them to copy them back. */
    static void shareTypedValues(RuntimeContext original, RuntimeContext copy) {
        try {
            Field values = field(RuntimeContext.class, "typedAttributes");
            values.set(copy, values.get(original));
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private static Object read(Object owner, String name) {
        try {
            return field(owner instanceof Toolkit ? Toolkit.class : owner.getClass(), name)
                    .get(owner);
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static IllegalStateException unsupported(ReflectiveOperationException cause) {
        return new IllegalStateException("this version of AgentScope is not supported", cause);
    }
}
