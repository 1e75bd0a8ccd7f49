package io.github.approvalfsm.check.feishu;

import static io.github.approvalfsm.check.TestChat.newKey;
import static io.github.approvalfsm.check.TestChat.note;

import io.github.approvalfsm.check.Finding;
import io.github.approvalfsm.check.TestChat;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import java.util.Optional;

/** Trials of what is particular to Feishu's API. */
record FeishuTrials(FeishuApp app, FeishuMessenger messenger, TestChat chat) {
    private static final String INVALID_CARD =
            "{\"schema\":\"2.0\",\"body\":{\"elements\":[{\"tag\":\"no_such_tag\"}]}}";

    Finding botId() throws InterruptedException {
        return new Finding(Finding.Result.HOLDS, "It is " + TestChat.await(messenger.botOpenId()) + ".");
    }

    Finding wrongSecret() throws InterruptedException {
        FeishuMessenger wrong = FeishuMessenger.builder(app.id(), "0".repeat(32))
                .baseUrl(app.baseUrl())
                .build();
        try {
            TestChat.await(wrong.botOpenId());
            return Finding.fails("It was accepted.");
        } catch (MessengerException refused) {
            String advice = String.valueOf(refused.getMessage());
            return Finding.holdsIf(advice.contains("secret is wrong"), advice);
        }
    }

    Finding refusedKey() throws InterruptedException {
        String key = newKey();
        CardView view = note("refused-key", "This card follows one that was refused.");
        FeishuMessenger broken = app.messenger().renderer(any -> INVALID_CARD).build();
        try {
            chat.write(usual -> broken.send(chat.id(), key, view));
            return Finding.skipped("Feishu accepted an invalid card.");
        } catch (MessengerException refused) {
            if (refused.kind() != MessengerException.Kind.CONTENT_REFUSED) {
                return Finding.skipped(String.valueOf(refused.getMessage()));
            }
        }
        String cardId = chat.send(chat.id(), key, view);
        chat.write(usual -> usual.update(cardId, view)); // Only a message that exists can be updated.
        return Finding.HOLDS;
    }

    Finding chatOf() throws InterruptedException {
        String parent = chat.send(note("chat-of", "The next card replies to this one."));
        Optional<String> named = messenger.chatOf(chat.send(parent, newKey(), note("chat-of", "A reply.")));
        return Finding.holdsIf(
                named.filter(id -> id.equals(chat.id()) || !chat.id().startsWith("oc_"))
                        .isPresent(),
                "It named " + named.orElse("none") + ".");
    }
}
