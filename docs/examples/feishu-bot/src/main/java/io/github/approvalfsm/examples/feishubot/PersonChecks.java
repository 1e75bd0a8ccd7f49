package io.github.approvalfsm.examples.feishubot;

import static io.github.approvalfsm.examples.feishubot.TestChat.newKey;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.github.approvalfsm.examples.feishubot.Findings.Finding;
import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;

/** The assumptions that need a person to look at the chat, click and type. */
final class PersonChecks {
    private static final String CODE = "**stars** [a](https://example.com) :SMILE:";
    private static final Duration MOST_CLOCK_ERROR = Duration.ofSeconds(3);

    private record Arrival(FeishuMessage message, Instant at) {}

    private final BlockingQueue<Click> clicks = new LinkedBlockingQueue<>();
    private final BlockingQueue<Arrival> messages = new LinkedBlockingQueue<>();
    private final TestChat chat;
    private final Findings findings;
    private final Terminal terminal;

    /** The card that the person is asked about. */
    private String cardId = "";

    PersonChecks(TestChat chat, Findings findings, Terminal terminal) {
        this.chat = chat;
        this.findings = findings;
        this.terminal = terminal;
    }

    ClickResult onClick(Click click) {
        clicks.add(click);
        return ClickResult.accepted(ClickResult.Progress.DECIDED);
    }

    void onMessage(FeishuMessage message) {
        messages.add(new Arrival(message, Instant.now()));
    }

    void run() throws IOException, InterruptedException {
        // Should the markup work after all, it mentions only the person who runs the check.
        String markup = "a    b **stars** :SMILE: [微笑] <at id=" + chat.person + "></at>";
        CardView request = TestChat.request(
                "look",
                chat.person,
                RequestPart.of("", markup),
                RequestPart.of("code", (CODE + "\n").repeat(19) + "last line"));
        CardView view =
                new CardView(request.requestId(), request.text(), request.face(), 0, "Tenant check", chat.person);
        findings.check(Assumption.MENTION, () -> {
            cardId = chat.send(view);
            return findings.confirm("Look at the newest card, \"look\". Did Feishu notify you of a mention in it?");
        });
        if (!cardId.isEmpty()) {
            look(view, markup);
            if (findings.check(Assumption.CLICK, this::click)) {
                findings.check(Assumption.CLICK_LOCK, this::clickLock);
                findings.check(Assumption.FORM, this::form);
            }
        }
        message();
    }

    private void look(CardView view, String markup) throws IOException, InterruptedException {
        findings.check(Assumption.NAMES, () -> findings.confirm("Is your name beside \"Requested by\" (发起人)?"));
        findings.check(
                Assumption.PLAIN_TEXT,
                () -> findings.confirm("Is the target exactly this, with its four spaces?\n" + markup + "\n"));
        findings.check(
                Assumption.CODE_BLOCK,
                () -> findings.confirm(
                        "Unfold \"code\". Does it end in \"last line\", and start with exactly this?\n" + CODE + "\n"));
        findings.check(Assumption.REMINDER, () -> {
            var reminder = new Reminder("look", List.of(chat.person), Optional.empty());
            chat.write(() -> chat.messenger.remind(cardId, newKey(), reminder));
            return findings.confirm("Did a reminder under the card notify you of a mention?");
        });
        findings.check(Assumption.REPLY, () -> {
            String text = "<b>tags</b> [a](https://example.com) <at user_id=\"" + chat.person + "\"></at>";
            chat.write(() -> chat.messenger.reply(cardId, newKey(), text));
            return findings.confirm("Is the newest reply exactly this?\n" + text + "\n");
        });
        findings.check(Assumption.DRAFT, () -> {
            terminal.ask("Type a word into the card's box without sending it. Then press Enter here.");
            var changed = new CardView(view.requestId(), view.text(), view.face(), 1, view.origin(), view.requester());
            chat.write(() -> chat.messenger.update(cardId, changed));
            return findings.confirm("The card has just been updated. Is your word still in the box?");
        });
    }

    private Finding click() throws InterruptedException {
        clicks.clear(); // The lock is timed from the click, so an earlier one will not do.
        terminal.print("Click Allow (允许) on the card \"look\".");
        return next(clicks, click -> click.decision() == Decision.ALLOW_ONCE)
                .map(this::judge)
                .orElse(Finding.fails("None arrived. " + chat.messenger.adviceWhenNoClickArrives()));
    }

    private Finding clickLock() throws IOException, InterruptedException {
        Duration first = Timing.CLICK_PAUSE.byDefault();
        terminal.pause(first);
        try {
            chat.end(cardId);
        } catch (MessengerException refused) {
            if (!refused.scope().equals(Optional.of(LimitScope.CARD))) {
                throw refused;
            }
            terminal.print("The card was still locked " + first.toMillis() + " ms after the click.");
            terminal.pause(Timing.CLICK_REPAINT.byDefault().minus(first));
            chat.end(cardId);
        }
        return findings.confirm("Has the card lost its buttons, and stayed so?");
    }

    private Finding form() throws InterruptedException {
        cardId = chat.send(TestChat.request("form", chat.person));
        terminal.print("On the card \"form\", type any reason and click Reject with reason (附理由拒绝).");
        return next(clicks, click -> click.decision() == Decision.REJECT)
                .map(click -> click.comment().isEmpty() ? Finding.fails("It carried no reason.") : judge(click))
                .orElse(Finding.fails("No click arrived."));
    }

    private Finding judge(Click click) {
        boolean isWhole = click.ticket().equals(Optional.of(TestChat.TICKET))
                && click.cardId().equals(Optional.of(cardId));
        return isWhole ? judge(click.operator()) : Finding.fails("It named another ticket or card.");
    }

    private Finding judge(Operator person) {
        return Finding.holdsIf(
                person.ids().contains(chat.person), "It came from " + person.ids() + ", not from " + chat.person + ".");
    }

    private void message() throws IOException, InterruptedException {
        terminal.print("In the chat, mention the bot and send: approve check");
        Optional<Arrival> arrival = next(messages, it -> it.message().text().contains("check"));
        findings.check(
                Assumption.MESSAGE,
                () -> arrival.map(Arrival::message)
                        .map(message -> message.addressesBot() && message.text().equalsIgnoreCase("approve check")
                                ? judge(message.sender())
                                : Finding.fails("It was not read as \"approve check\", addressed to the bot."))
                        .orElse(
                                Finding.fails(
                                        "None arrived. Under Event Configuration add im.message.receive_v1, with the scope"
                                                + " im:message.group_at_msg:readonly or im:message.p2p_msg:readonly, and publish a version.")));
        if (arrival.isPresent()) {
            Duration error = Duration.between(
                    arrival.get().message().sentAt(), arrival.get().at());
            findings.check(
                    Assumption.CLOCK,
                    () -> Finding.holdsIf(
                            error.abs().compareTo(MOST_CLOCK_ERROR) <= 0,
                            "By the two clocks, the message took " + error.toMillis() + " ms to arrive."));
        }
    }

    private <T> Optional<T> next(BlockingQueue<T> arrivals, Predicate<T> wanted) throws InterruptedException {
        long deadline = System.nanoTime() + terminal.patience().toNanos();
        T arrival;
        do {
            arrival = arrivals.poll(deadline - System.nanoTime(), NANOSECONDS);
        } while (arrival != null && !wanted.test(arrival));
        return Optional.ofNullable(arrival);
    }
}
