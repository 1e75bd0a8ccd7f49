package io.github.approvalfsm.chat.binding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class BotIdentityTest {
    final List<CompletableFuture<String>> lookUps = new ArrayList<>();
    final List<String> heard = new ArrayList<>();
    final BotIdentity<String> identity = new BotIdentity<>(() -> {
        lookUps.add(new CompletableFuture<>());
        return lookUps.get(lookUps.size() - 1);
    });

    private void receive(String message) {
        identity.whenKnown(bot -> heard.add(message + " for " + bot.orElse("nobody")));
    }

    @Test
    void aMessageThatArrivesWhileOthersAreReleasedKeepsItsPlace() {
        identity.whenKnown(bot -> receive("second"));
        receive("first");

        lookUps.get(0).complete("bot");
        receive("third");

        assertThat(heard).containsExactly("first for bot", "second for bot", "third for bot");
        assertThat(lookUps).hasSize(1);
    }

    @Test
    void aFailedLookUpReleasesTheMessagesAndTheNextOneAsksAgain() {
        receive("first");
        lookUps.get(0).completeExceptionally(new IllegalStateException());
        receive("second");
        lookUps.get(1).complete("bot");

        assertThat(heard).containsExactly("first for nobody", "second for bot");
    }

    @Test
    void aMessageThatArrivesWhileAFailureIsToldAsksAgain() {
        identity.whenKnown(bot -> receive("second"));
        lookUps.get(0).completeExceptionally(new IllegalStateException());
        assertThat(heard).isEmpty();

        lookUps.get(1).complete("bot");

        assertThat(heard).containsExactly("second for bot");
    }

    @Test
    void aStepThatThrowsCostsOnlyItsOwnMessage() {
        identity.whenKnown(bot -> {
            throw new OutOfMemoryError("no thread to give");
        });
        receive("next");

        lookUps.get(0).complete("bot");

        assertThat(heard).containsExactly("next for bot");
    }
}
