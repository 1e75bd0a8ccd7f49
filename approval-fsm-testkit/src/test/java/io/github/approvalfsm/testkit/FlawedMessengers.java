package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.Reminder;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Ways to give the fake messenger one flaw, and to see that the contract finds it. */
abstract class FlawedMessengers {
    static void assertCaught(Consumer<MessengerContract> test, UnaryOperator<Messenger> flaw) {
        FakeMessengerContractTest contract = new FakeMessengerContractTest() {
            @Override
            protected Messenger messenger() {
                return flaw.apply(kit.messenger());
            }
        };
        assertThatThrownBy(() -> test.accept(contract)).isInstanceOf(AssertionError.class);
        contract.kit.close();
    }

    static UnaryOperator<Messenger> sending(UnaryOperator<CardView> change) {
        return fake -> new Relay(fake) {
            @Override
            public CompletionStage<String> send(String chat, String key, CardView view) {
                return super.send(chat, key, change.apply(view));
            }
        };
    }

    static UnaryOperator<Messenger> updating(
            BiFunction<Supplier<CompletionStage<Void>>, CardView, CompletionStage<Void>> how) {
        return fake -> new Relay(fake) {
            @Override
            public CompletionStage<Void> update(String cardId, CardView view) {
                return how.apply(() -> fake.update(cardId, view), view);
            }
        };
    }

    static CompletionStage<Void> done() {
        return CompletableFuture.completedFuture(null);
    }

    static class Relay implements Messenger {
        private final Messenger fake;

        Relay(Messenger fake) {
            this.fake = fake;
        }

        @Override
        public CompletionStage<String> send(String chat, String key, CardView view) {
            return fake.send(chat, key, view);
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            return fake.update(cardId, view);
        }

        @Override
        public Set<Extra> extras() {
            return fake.extras();
        }

        @Override
        public CompletionStage<Void> remind(String cardId, String key, Reminder reminder) {
            return fake.remind(cardId, key, reminder);
        }

        @Override
        public CompletionStage<Void> reply(String messageId, String key, String text) {
            return fake.reply(messageId, key, text);
        }

        @Override
        public CompletionStage<Void> sendFile(String chat, String key, RequestFile file) {
            return fake.sendFile(chat, key, file);
        }
    }
}
