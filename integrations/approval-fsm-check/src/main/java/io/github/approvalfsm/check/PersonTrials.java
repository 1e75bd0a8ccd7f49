package io.github.approvalfsm.check;

import static io.github.approvalfsm.check.TestChat.newKey;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Trials that need a person to look at the chat, click and type. Those about a card follow {@link #mention}. */
public final class PersonTrials {
    private static final String CODE = "**stars** [a](https://example.com) :SMILE:";
    private static final Duration MOST_CLOCK_ERROR = Duration.ofSeconds(3);

    private record Arrival(ChatMessage message, Instant at) {}

    private final BlockingQueue<Click> clicks = new LinkedBlockingQueue<>();
    private final BlockingQueue<Arrival> messages = new LinkedBlockingQueue<>();
    private final TestChat chat;
    private final Terminal terminal;
    private final String markup;
    private final CardView view;

    /** The card that the person is asked about. */
    private String cardId = "";

    private String cardName = "look";

    private Optional<Arrival> typed = Optional.empty();

    /** The first card shows {@code markup}, one line with four spaces in a row, which must stay text on this platform. */
    public PersonTrials(TestChat chat, Terminal terminal, String markup) {
        this.chat = chat;
        this.terminal = terminal;
        this.markup = markup;
        CardView request = TestChat.request(
                "look",
                chat.person(),
                RequestPart.of("", markup),
                // The markup keeps this block from being drawn as code.
                RequestPart.of("indent", markup + "\n    four spaces\n\tone tab"),
                RequestPart.of("code", (CODE + "\n").repeat(19) + "last line"));
        view = new CardView(request.requestId(), request.text(), request.face(), 0, "Tenant check", chat.person());
    }

    /** Stands in for the engine, on the binding's threads. */
    public ClickResult onClick(Click click) {
        clicks.add(click);
        return ClickResult.accepted(ClickResult.Progress.DECIDED);
    }

    /** Stands in for the bot's code, on the inbox's threads. */
    public void onMessage(ChatMessage message) {
        messages.add(new Arrival(message, Instant.now()));
    }

    public Finding mention() throws IOException, InterruptedException {
        cardId = chat.send(view);
        return terminal.confirm("Look at the newest card, \"look\". Were you notified of a mention in it?");
    }

    public boolean hasCard() {
        return !cardId.isEmpty();
    }

    public Finding names() throws IOException {
        return terminal.confirm("Is your name beside \"Requested by\" (发起人)?");
    }

    public Finding plainText() throws IOException {
        return terminal.confirm(
                "Under \"indent\", are the last two lines indented? And is the target exactly this, with its four spaces?\n"
                        + markup + "\n");
    }

    public Finding codeBlock() throws IOException {
        return terminal.confirm(
                "Look at \"code\", and unfold it if need be. Does it end in \"last line\", and start with exactly this?\n"
                        + CODE + "\n");
    }

    public Finding reminder() throws IOException, InterruptedException {
        var reminder = new Reminder("look", List.of(chat.person()), Optional.empty());
        chat.write(messenger -> messenger.remind(cardId, newKey(), reminder));
        return terminal.confirm("Did a reminder under the card notify you of a mention?");
    }

    /** Replies with one line of the platform's markup. */
    public Finding reply(String text) throws IOException, InterruptedException {
        chat.write(messenger -> messenger.reply(cardId, newKey(), text));
        return terminal.confirm("Is the newest reply exactly this?\n" + text + "\n");
    }

    /** Replies with each kind of block and each style, and with the platform's markup as their text. */
    public Finding richReply(String text) throws IOException, InterruptedException {
        List<Span> styled = Stream.of(Style.values())
                .map(style -> Span.of(style.name().toLowerCase(Locale.ROOT) + " ", style))
                .toList();
        var reply = new RichText(List.of(
                Block.of(Kind.HEADING, Span.of("A heading")),
                new Block(Kind.PARAGRAPH, "", 0, true, styled),
                new Block(Kind.ITEM, "7", 1, false, List.of(Span.of("seventh"))),
                new Block(Kind.ITEM, "", 2, false, List.of(Span.of("indented"))),
                new Block(Kind.ITEM, "8", 1, false, List.of(Span.of("eighth"))),
                Block.of(Kind.RULE),
                Block.of(Kind.PARAGRAPH, Span.of(text)),
                new Block(Kind.CODE, "bash", 0, false, List.of(Span.of(text)))));
        chat.write(messenger -> messenger.replyRich(cardId, newKey(), reply));
        return terminal.confirm(
                "Has the newest rich reply a bold heading, a quote in four styles, items 7 and 8 with an"
                        + " indented one between them, and a rule? And then exactly this, as text and as code?\n" + text
                        + "\n");
    }

    /** Replies with a list that is nearly as long as the binding puts in one message. */
    public Finding largeReply() throws InterruptedException {
        Block item = Block.of(Kind.ITEM, Span.of("A long reply: ", Style.BOLD), Span.of("0123456789 ".repeat(3)));
        RichText reply = IntStream.iterate(1_000, items -> items * 19 / 20)
                .mapToObj(items -> new RichText(Collections.nCopies(items, item)))
                .filter(chat.messenger()::fitsOneRichReply)
                .findFirst()
                .orElseThrow();
        chat.write(messenger -> messenger.replyRich(cardId, newKey(), reply));
        return Finding.HOLDS;
    }

    public Finding draft() throws IOException, InterruptedException {
        terminal.ask("Type a word into the card's box without sending it. Then press Enter here.");
        var changed = new CardView(view.requestId(), view.text(), view.face(), 1, view.origin(), view.requester());
        chat.write(messenger -> messenger.update(cardId, changed));
        return terminal.confirm("The card has just been updated. Is your word still in the box?");
    }

    public Finding click() throws InterruptedException {
        clicks.clear(); // The next trial is timed from the click, so an earlier one will not do.
        terminal.print("Click Allow (允许) on the card \"look\".");
        return next(clicks, click -> click.action() == Decision.ALLOW_ONCE)
                .map(click -> judge(click, cardId))
                .orElse(Finding.fails("None arrived. " + chat.messenger().adviceWhenNoClickArrives()));
    }

    /** Takes the buttons off just after {@link #click}, at the times when the engine would. */
    public Finding clickLock() throws IOException, InterruptedException {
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
        return terminal.confirm("Has the card lost its buttons, and stayed so?");
    }

    public Finding form() throws InterruptedException {
        cardId = chat.send(TestChat.request("form", chat.person()));
        cardName = "form";
        terminal.print("On the card \"form\", type any reason and click Reject with reason (附理由拒绝).");
        return next(clicks, click -> click.action() == Decision.REJECT)
                .map(click -> click.comment().isEmpty() ? Finding.fails("It carried no reason.") : judge(click, cardId))
                .orElse(Finding.fails("No click arrived."));
    }

    /** The advice says how to subscribe to messages, in case none arrives. */
    public Finding message(String advice) throws InterruptedException {
        terminal.print("In the chat, mention the bot and send: run check");
        typed = next(messages, it -> Inputs.fold(it.message().text()).contains("check"));
        return typed.map(Arrival::message)
                .map(message ->
                        message.addressesBot() && Inputs.fold(message.text()).equals("run check")
                                ? judge(message.sender())
                                : Finding.fails("It was not read as \"run check\", addressed to the bot."))
                .orElse(Finding.fails("None arrived. " + advice));
    }

    /** Waits for a mention in the thread of the last card. */
    public Finding threadMessage() throws InterruptedException {
        terminal.print("In the thread of the card \"" + cardName + "\", mention the bot and send: in thread");
        return next(messages, it -> Inputs.fold(it.message().text()).contains("thread"))
                .map(Arrival::message)
                .map(message -> Finding.holdsIf(
                        message.addressesBot() && message.thread().equals(Optional.of(cardId)),
                        "It was not read as addressed to the bot, in that card's thread."))
                .orElse(Finding.fails("None arrived."));
    }

    /** Compares the clocks by what arrived in {@link #message}. */
    public Finding clock() {
        return typed.map(it -> Duration.between(it.message().sentAt(), it.at()))
                .map(error -> Finding.holdsIf(
                        error.abs().compareTo(MOST_CLOCK_ERROR) <= 0,
                        "By the two clocks, the message took " + error.toMillis() + " ms to arrive."))
                .orElse(Finding.skipped("It needs a message."));
    }

    Finding awaitClick(String onCard, Predicate<Click> wanted) throws InterruptedException {
        return next(clicks, wanted).map(click -> judge(click, onCard)).orElse(Finding.fails("No click arrived."));
    }

    private Finding judge(Click click, String onCard) {
        boolean isWhole = click.ticket().equals(Optional.of(TestChat.TICKET))
                && click.cardId().equals(Optional.of(onCard));
        return isWhole ? judge(click.operator()) : Finding.fails("It named another ticket or card.");
    }

    private Finding judge(Operator person) {
        if (person.isOutsider()) {
            return Finding.fails("You were taken for a guest, or for someone from another organisation.");
        }
        return Finding.holdsIf(
                person.ids().contains(chat.person()),
                "It came from " + person.ids() + ", not from " + chat.person() + ".");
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
