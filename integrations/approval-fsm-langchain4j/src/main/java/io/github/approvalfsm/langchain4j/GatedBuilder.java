package io.github.approvalfsm.langchain4j;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import io.github.approvalfsm.gate.Gate;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;

/** Builds a service whose tools are all gated, and which hears of each way in which its caller can give up. */
final class GatedBuilder<T> extends AiServices<T> {
    private final Class<T> type;

    private GatedBuilder(AiServiceContext context, Class<T> type) {
        super(context);
        this.type = type;
    }

    static <T> AiServices<T> of(Gate gate, Class<T> type) {
        AiServiceContext context = AiServiceContext.create(type);
        GatedService tools = new GatedService(gate);
        context.toolService = tools;
        return new GatedBuilder<>(context, type).registerListeners(tools.listeners());
    }

    @Override
    public T build() {
        T service = AiServices.<T>builder(context).build();
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class && method.getName().equals("equals")) {
                return proxy == arguments[0];
            }
            try {
                method.trySetAccessible();
                Object result = method.invoke(service, arguments);
                return result instanceof CompletableFuture<?> future ? cancelling(future) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** LangChain4j notices a cancel, but goes on after {@code orTimeout}, so each early end is made a cancel. */
    @SuppressWarnings("FutureReturnValueIgnored") // Neither step can fail.
    private static <V> CompletableFuture<V> cancelling(CompletableFuture<V> invocation) {
        CompletableFuture<V> answer = new CompletableFuture<>();
        answer.whenComplete((result, error) -> invocation.cancel(true));
        invocation.whenComplete((result, error) -> {
            if (error == null) {
                answer.complete(result);
            } else {
                answer.completeExceptionally(error);
            }
        });
        return answer;
    }
}
