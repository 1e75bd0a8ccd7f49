package io.github.approvalfsm.examples.feishubot;

import static io.github.approvalfsm.examples.feishubot.TestChat.newKey;
import static io.github.approvalfsm.examples.feishubot.TestChat.note;

import io.github.approvalfsm.examples.feishubot.Findings.Finding;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The assumptions that the platform's own answers settle. */
record ApiChecks(Settings settings, TestChat chat, Findings findings) {
    private static final String NOBODY = "ou_" + "0".repeat(32);
    private static final String INVALID_CARD =
            "{\"schema\":\"2.0\",\"body\":{\"elements\":[{\"tag\":\"no_such_tag\"}]}}";

    /** Returns false if no card can be sent, so that nothing else is worth trying. */
    boolean run() throws IOException, InterruptedException {
        if (!findings.check(Assumption.BOT_ID, this::botId)) {
            return false;
        }
        findings.check(Assumption.WRONG_SECRET, this::wrongSecret);
        if (!findings.check(Assumption.CARD, this::card)) {
            return false;
        }
        findings.check(Assumption.REPEATED_KEY, this::repeatedKey);
        findings.check(Assumption.REFUSED_KEY, this::refusedKey);
        findings.check(Assumption.CHAT_OF, this::chatOf);
        findings.check(
                Assumption.LARGE_CARD,
                () -> accepted(note("large-card", "0123456789 ".repeat(2400).strip())));
        findings.check(Assumption.UNKNOWN_PERSON, this::unknownPerson);
        findings.check(Assumption.DATA_AUDIT, () -> accepted(note("data-audit", "mail alice@example.com 13800138000")));
        findings.check(Assumption.FILE, this::file);
        return true;
    }

    private Finding botId() throws InterruptedException {
        return new Finding(Findings.Verdict.HOLDS, "It is " + TestChat.await(chat.messenger.botOpenId()) + ".");
    }

    private Finding wrongSecret() throws InterruptedException {
        FeishuMessenger wrong = FeishuMessenger.builder(settings.appId(), "0".repeat(32))
                .baseUrl(settings.baseUrl())
                .build();
        try {
            TestChat.await(wrong.botOpenId());
            return Finding.fails("It was accepted.");
        } catch (MessengerException refused) {
            String advice = String.valueOf(refused.getMessage());
            return Finding.holdsIf(advice.contains("secret is wrong"), advice);
        }
    }

    private Finding card() throws InterruptedException {
        chat.end(chat.send(TestChat.request("card", chat.person)));
        return Finding.HOLDS;
    }

    private Finding repeatedKey() throws InterruptedException {
        String key = newKey();
        CardView view = note("repeated-key", "This card should appear once.");
        return Finding.holdsIf(
                chat.send(chat.id, key, view).equals(chat.send(chat.id, key, view)), "A second card was posted.");
    }

    private Finding refusedKey() throws InterruptedException {
        String key = newKey();
        CardView view = note("refused-key", "This card follows one that was refused.");
        FeishuMessenger broken =
                settings.messenger().renderer(any -> INVALID_CARD).build();
        try {
            chat.write(() -> broken.send(chat.id, key, view));
            return Finding.skipped("Feishu accepted an invalid card.");
        } catch (MessengerException refused) {
            if (refused.kind() != MessengerException.Kind.CONTENT_REFUSED) {
                return Finding.skipped(String.valueOf(refused.getMessage()));
            }
        }
        String cardId = chat.send(chat.id, key, view);
        chat.write(() -> chat.messenger.update(cardId, view)); // Only a message that exists can be updated.
        return Finding.HOLDS;
    }

    private Finding chatOf() throws InterruptedException {
        String parent = chat.send(note("chat-of", "The next card replies to this one."));
        Optional<String> named = chat.messenger.chatOf(chat.send(parent, newKey(), note("chat-of", "A reply.")));
        return Finding.holdsIf(
                named.filter(id -> id.equals(chat.id) || !chat.id.startsWith("oc_"))
                        .isPresent(),
                "It named " + named.orElse("none") + ".");
    }

    private Finding unknownPerson() throws InterruptedException {
        String cardId = chat.send(TestChat.request("unknown-person", NOBODY));
        var reminder = new Reminder("unknown-person", List.of(NOBODY), Optional.empty());
        chat.write(() -> chat.messenger.remind(cardId, newKey(), reminder));
        chat.end(cardId);
        return Finding.HOLDS;
    }

    private Finding file() throws InterruptedException {
        var file = new RequestFile("tenant-check.txt", "A request that is too large for a card comes as a file.\n你好\n");
        chat.write(() -> chat.messenger.sendFile(chat.id, newKey(), file));
        return Finding.HOLDS;
    }

    private Finding accepted(CardView view) throws InterruptedException {
        chat.send(view);
        return Finding.HOLDS;
    }
}
