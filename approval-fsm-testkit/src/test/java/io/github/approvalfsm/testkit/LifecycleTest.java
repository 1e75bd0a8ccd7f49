package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Outcome;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

class LifecycleTest {
    @RegisterExtension
    static final ApprovalKit SHARED = ApprovalKit.create().withEngine(engine -> engine.timeout(Duration.ofSeconds(7)));

    @RepeatedTest(2)
    void staticKitStartsAfreshAndKeepsOnlyTheFieldsSettings() {
        assertThatThrownBy(SHARED::gateway).isInstanceOf(IllegalStateException.class);
        assertThat(SHARED.scheduler().nanoTime()).isZero();
        assertThat(SHARED.events()).isEmpty();

        var outcome = ask(SHARED.withGateway());
        SHARED.advance(Duration.ofSeconds(7));
        SHARED.assertThat(SHARED.await(outcome)).isExpired();
    }

    @Test
    void teardownReleasesBarriersAndEndsBlockedBots() {
        ApprovalHarness harness = ApprovalHarness.create();
        FakeChat chat = harness.chat("chat");
        Barrier held = harness.messenger().blockSend();
        BotThread<Outcome> bot = harness.start(() -> ask(harness).get());
        held.awaitEntered();
        harness.close();

        assertThat(bot.isDone()).isTrue();
        assertThat(chat.card().result()).contains(Outcome.Kind.CANCELLED);
    }

    @Test
    void failedTestGetsTheTimeline() {
        ApprovalKit kit = ApprovalKit.create();
        AssertionError failure = new AssertionError("a plain assertion");
        kit.beforeEach(context("a", failure));
        ask(kit);
        kit.afterEach(context("a", failure));

        assertThat(failure.getSuppressed()[0]).hasMessageContaining("\"r\" asks \"1\"");
    }

    @Test
    void secondTestAtOnceIsRefusedAndLeavesTheFirstAlone() {
        ApprovalKit kit = ApprovalKit.create();
        kit.beforeEach(context("a", null));
        var outcome = ask(kit);

        assertThatThrownBy(() -> kit.beforeEach(context("b", null))).hasMessageContaining("at once");
        kit.afterEach(context("b", null));
        assertThat(outcome).isNotDone();
        kit.afterEach(context("a", null));
        assertThat(outcome).isDone();
    }

    private static CompletableFuture<Outcome> ask(ApprovalHarness harness) {
        return harness.approvals().open("r", "chat", Approvers.anyone()).ask(KitTestBase.request("1"));
    }

    private static ExtensionContext context(String id, Throwable failure) {
        return (ExtensionContext) Proxy.newProxyInstance(
                ExtensionContext.class.getClassLoader(),
                new Class<?>[] {ExtensionContext.class},
                (proxy, method, arguments) ->
                        method.getName().equals("getUniqueId") ? id : Optional.ofNullable(failure));
    }
}
