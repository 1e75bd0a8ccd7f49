package io.github.approvalfsm.langchain4j;

import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gates whatever a provider offers, each time that it is asked. */
record GatedProvider(ToolProvider provider, UnaryOperator<AiServiceTool> gating) implements ToolProvider {
    @Override
    public @Nullable ToolProviderResult provideTools(ToolProviderRequest request) {
        ToolProviderResult result = provider.provideTools(request);
        return result == null
                ? null
                : new ToolProviderResult(
                        result.aiServiceTools().stream().map(gating).toList());
    }

    @Override
    public boolean isDynamic() {
        return provider.isDynamic();
    }
}
