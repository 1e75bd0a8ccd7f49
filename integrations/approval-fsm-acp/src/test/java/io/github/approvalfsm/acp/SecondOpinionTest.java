package io.github.approvalfsm.acp;

import static org.assertj.core.api.Assertions.assertThat;

import com.agentclientprotocol.sdk.agent.AcpSyncAgent;
import com.agentclientprotocol.sdk.agent.SyncPromptContext;
import com.agentclientprotocol.sdk.agent.transport.StdioAcpAgentTransport;
import com.agentclientprotocol.sdk.json.AcpJsonMapper;
import com.agentclientprotocol.sdk.spec.AcpSchema;
import io.github.approvalfsm.acp.AcpResult.Stop;
import io.github.approvalfsm.model.TextChange;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** An agent that is built on the protocol's official SDK, which reads our messages with its own schema. */
class SecondOpinionTest extends AgentFixture {
    @Test
    void theOfficialSdkUnderstandsAnAllowARejectionAndACancel() throws Exception {
        CompletableFuture<String> cancelledSession = new CompletableFuture<>();
        CompletableFuture<List<AcpSchema.RequestPermissionOutcome>> outcomes = new CompletableFuture<>();
        Future<AcpAgent> starting = inBackground(builder("").configuredToAsk()::start);
        wire.connect();
        AcpSyncAgent official = com.agentclientprotocol.sdk.agent.AcpAgent.sync(
                        new StdioAcpAgentTransport(AcpJsonMapper.createDefault(), wire.fromClient, wire.toClient))
                .requestTimeout(Duration.ofMinutes(1))
                .initializeHandler(request -> AcpSchema.InitializeResponse.ok())
                .newSessionHandler(request -> new AcpSchema.NewSessionResponse("s", null, null))
                .cancelHandler(notification -> cancelledSession.complete(notification.sessionId()))
                .promptHandler((request, context) -> {
                    context.sendMessage("I heard: " + request.text());
                    outcomes.complete(List.of(edit(context, "a"), edit(context, "b"), edit(context, "c")));
                    return new AcpSchema.PromptResponse(AcpSchema.StopReason.CANCELLED);
                })
                .build();
        official.start();
        try {
            agent = get(starting);
            turn = inBackground(() -> agent.prompt(run, "Edit three files."));

            assertThat(pendingRequest().changes()).containsExactly(new TextChange(TextChange.Kind.EDIT, "a", "1", "2"));
            pending().approve(ALICE);
            pending().reject(ALICE);
            pending();
            run.close();

            // The SDK reads the word "selected" or "cancelled" as the record's type, and leaves its field null.
            assertThat(get(outcomes))
                    .containsExactly(
                            new AcpSchema.PermissionSelected(null, "once"),
                            new AcpSchema.PermissionSelected(null, "no"),
                            new AcpSchema.PermissionCancelled(null));
            assertThat(get(cancelledSession)).isEqualTo("s");
            assertThat(get(turn)).isEqualTo(new AcpResult(Stop.CANCELLED, "I heard: Edit three files.", 1, List.of()));
        } finally {
            official.close();
        }
    }

    private static AcpSchema.RequestPermissionOutcome edit(SyncPromptContext context, String path) {
        List<AcpSchema.ToolCallContent> diff = List.of(new AcpSchema.ToolCallDiff("diff", path, "1", "2"));
        var call = new AcpSchema.ToolCallUpdate(path, "Edit", AcpSchema.ToolKind.EDIT, null, diff, null, null, null);
        var options = List.of(
                new AcpSchema.PermissionOption("for-ever", "Always", AcpSchema.PermissionOptionKind.ALLOW_ALWAYS),
                new AcpSchema.PermissionOption("once", "Allow", AcpSchema.PermissionOptionKind.ALLOW_ONCE),
                new AcpSchema.PermissionOption("no", "Reject", AcpSchema.PermissionOptionKind.REJECT_ONCE));
        return context.requestPermission(new AcpSchema.RequestPermissionRequest("s", call, options))
                .outcome();
    }
}
