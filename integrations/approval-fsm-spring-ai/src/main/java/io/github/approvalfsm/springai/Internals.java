package io.github.approvalfsm.springai;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.chat.client.advisor.ChatModelCallAdvisor;
import org.springframework.ai.chat.client.advisor.ChatModelStreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.util.ReflectionUtils;

/** Reads the things that the gate needs to stay safe, and that Spring AI keeps in private fields. */
final class Internals {
    private Internals() {}

    static void requireSignatures() {
        onlyField(MethodToolCallback.class, Method.class);
        onlyField(FunctionToolCallback.class, Type.class);
    }

    static Type inputOf(FunctionToolCallback<?, ?> tool) {
        return read(tool, FunctionToolCallback.class, Type.class);
    }

    static Method methodOf(MethodToolCallback tool) {
        return read(tool, MethodToolCallback.class, Method.class);
    }

    static void requireModels() {
        onlyField(ChatModelCallAdvisor.class, ChatModel.class);
        onlyField(ChatModelStreamAdvisor.class, ChatModel.class);
    }

    /** Any manager but a 1.1 model's own would skip the host's rules, such as what the model may hear of an exception. */
    static ToolCallingManager managerBehind(List<? extends Advisor> chain) {
        Advisor last = chain.stream()
                .filter(advisor -> advisor instanceof ChatModelCallAdvisor || advisor instanceof ChatModelStreamAdvisor)
                .findFirst()
                .orElseThrow();
        ChatModel model = read(last, last.getClass(), ChatModel.class);
        return read(model, model.getClass(), ToolCallingManager.class);
    }

    private static <T> T read(Object object, Class<?> owner, Class<T> type) {
        Object value = ReflectionUtils.getField(onlyField(owner, type), object);
        if (value == null) {
            throw notFound(owner, type);
        }
        return type.cast(value);
    }

    /** Models also keep a default manager in a static field, which need not be the one that they use. */
    private static Field onlyField(Class<?> owner, Class<?> type) {
        List<Field> fields = new ArrayList<>();
        ReflectionUtils.doWithFields(
                owner, fields::add, field -> field.getType() == type && !Modifier.isStatic(field.getModifiers()));
        if (fields.size() != 1 || !fields.get(0).trySetAccessible()) {
            throw notFound(owner, type);
        }
        return fields.get(0);
    }

    private static IllegalStateException notFound(Class<?> owner, Class<?> type) {
        String remedy = ToolCallback.class.isAssignableFrom(owner)
                ? "This version of Spring AI is not supported"
                : "Wrap the model's ToolCallingManager with around(manager) in place of the ChatClient";
        return new IllegalStateException("the gate needs the " + type.getSimpleName() + " of " + owner.getName()
                + ", and cannot find it. " + remedy);
    }
}
