package io.github.approvalfsm.agentscope;

import io.agentscope.core.tool.AgentTool;
import io.agentscope.core.tool.ToolParam;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/** Reaches the things that the gate needs to stay safe, and that AgentScope keeps in private fields. */
final class Internals {
    static final String UNSUPPORTED =
            "this version of AgentScope is not supported: the gate cannot use its private fields";

    private static final String ANNOTATED_TOOL = "io.agentscope.core.tool.ReflectiveFunctionTool";

    private Internals() {}

    /** Returns the types of a {@code @Tool} method's parameters, by name; none for any other tool. */
    static Map<String, Type> parametersOf(AgentTool tool) {
        Map<String, Type> types = new HashMap<>();
        if (tool.getClass().getName().equals(ANNOTATED_TOOL)) {
            for (Parameter parameter : ((Method) read(methodField(), tool)).getParameters()) {
                ToolParam annotation = parameter.getAnnotation(ToolParam.class);
                boolean isNamed = annotation != null && !annotation.name().isEmpty();
                types.put(isNamed ? annotation.name() : parameter.getName(), parameter.getParameterizedType());
            }
        }
        return types;
    }

    static Field methodField() {
        try {
            return field(Class.forName(ANNOTATED_TOOL), "method");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(UNSUPPORTED, e);
        }
    }

    static Field field(Class<?> owner, String name) {
        try {
            return owner.getDeclaredField(name);
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(UNSUPPORTED, e);
        }
    }

    static Object read(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(UNSUPPORTED, e);
        }
    }

    static void write(Field field, Object owner, Object value) {
        try {
            field.setAccessible(true);
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(UNSUPPORTED, e);
        }
    }
}
