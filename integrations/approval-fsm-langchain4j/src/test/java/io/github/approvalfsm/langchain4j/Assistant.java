package io.github.approvalfsm.langchain4j;

import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

interface Assistant {
    String chat(@UserMessage String message, InvocationParameters parameters);

    Result<String> result(@UserMessage String message, InvocationParameters parameters);

    CompletableFuture<String> later(@UserMessage String message, InvocationParameters parameters);

    TokenStream stream(@UserMessage String message, InvocationParameters parameters);

    Flow.Publisher<String> publish(@UserMessage String message, InvocationParameters parameters);
}
