package io.github.approvalfsm.testkit.contract;

import static io.github.approvalfsm.testkit.contract.ContractCalls.resultOf;
import static io.github.approvalfsm.testkit.contract.ContractViews.DEADLINE;
import static io.github.approvalfsm.testkit.contract.ContractViews.MARKUP;
import static io.github.approvalfsm.testkit.contract.ContractViews.TWO_BUTTONS;
import static io.github.approvalfsm.testkit.contract.ContractViews.buttons;
import static io.github.approvalfsm.testkit.contract.ContractViews.pending;
import static io.github.approvalfsm.testkit.contract.ContractViews.view;
import static io.github.approvalfsm.testkit.contract.ContractViews.withParts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.approvalfsm.chat.binding.CardViews;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.Messenger.Extra;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.MessengerContract.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The messenger contract's checks of what a binding need not have. Each is skipped for a binding that lacks it. */
public final class FeatureChecks {
    private final Binding binding;
    private final String chat;
    private final String alice;
    private final String bob;

    public FeatureChecks(Binding binding) {
        this.binding = binding;
        chat = binding.chat("one");
        alice = binding.user("alice");
        bob = binding.user("bob");
    }

    public void mentions() {
        needs(Feature.MENTIONS);
        binding.send("key-1", pending("ls" + MARKUP, TWO_BUTTONS));
        assertThat(binding.notifiedIn(chat))
                .as("notified by a card that asks anyone")
                .isEmpty();

        binding.send("key-2", asking(alice, bob));
        assertThat(binding.notifiedIn(chat)).containsExactlyInAnyOrder(alice, bob);
    }

    public void oddMention() {
        needs(Feature.MENTIONS);
        String odd = bob + "></at>" + MARKUP;
        binding.send("key-1", asking(odd, alice));

        assertThat(binding.onlyCard().buttons()).hasSameElementsAs(TWO_BUTTONS);
        assertThat(binding.notifiedIn(chat)).contains(alice).isSubsetOf(alice, odd);
    }

    public void origin() {
        needs(Feature.ORIGIN);
        binding.send("key-1", ContractViews.from(pending("ls", TWO_BUTTONS), "the-origin" + MARKUP, bob));

        assertThat(binding.onlyCard().text()).contains("the-origin" + MARKUP);
        if (binding.features().contains(Feature.MENTIONS)) {
            assertThat(binding.notifiedIn(chat)).as("notified by an origin").isEmpty();
        }
    }

    public void results() {
        needs(Feature.RESULTS);
        String cardId = binding.send("key-1", pending("ls", TWO_BUTTONS));
        binding.update(cardId, view("ls", approved()));
        List<String> texts = new ArrayList<>(List.of(binding.onlyCard().text()));

        for (Execution.Status status : Execution.Status.values()) {
            CardView.Report report = new CardView.Report(status, Excerpt.of("the-note" + MARKUP));
            binding.update(cardId, view("ls", ContractViews.reported(approved(), Optional.of(report))));
            assertThat(binding.onlyCard().text()).contains("the-note" + MARKUP);
            texts.add(binding.onlyCard().text());
        }
        assertThat(texts).as("the card with no result, and with each").doesNotHaveDuplicates();
    }

    public void reminder() {
        needs(Extra.REMINDERS);
        String cardId = binding.send("key-1", pending("ls", TWO_BUTTONS));
        Reminder reminder = new Reminder("perm-1 <at id=all></at> <!channel>", List.of(bob), DEADLINE);

        resultOf(binding.messenger().remind(cardId, "key-2", reminder));
        resultOf(binding.messenger().remind(cardId, "key-2", reminder));

        assertThat(binding.textsIn(chat)).singleElement().asString().contains("perm-1");
        assertThat(binding.notifiedIn(chat)).containsExactly(bob);
    }

    public void reply() {
        needs(Extra.REPLIES);
        String messageId = binding.postAsPerson(chat);

        resultOf(binding.messenger().reply(messageId, "key-1", "回复" + MARKUP));
        resultOf(binding.messenger().reply(messageId, "key-1", "回复" + MARKUP));

        assertThat(binding.textsIn(chat)).containsExactly("回复" + MARKUP);
        assertThat(binding.notifiedIn(chat)).as("notified by a reply").isEmpty();
    }

    public void richReply() {
        needs(Extra.REPLIES);
        String messageId = binding.postAsPerson(chat);
        List<Block> blocks = Stream.of(
                        RichText.Kind.HEADING, RichText.Kind.PARAGRAPH, RichText.Kind.ITEM, RichText.Kind.CODE)
                .map(kind -> Block.of(kind, Span.of(kind + MARKUP, RichText.Style.BOLD)))
                .toList();
        resultOf(binding.messenger().replyRich(messageId, "key-1", new RichText(blocks)));
        resultOf(binding.messenger().replyRich(messageId, "key-1", new RichText(blocks)));

        assertThat(binding.textsIn(chat))
                .singleElement()
                .asString()
                .containsSubsequence(blocks.stream().map(Block::text).toList());
        assertThat(binding.notifiedIn(chat)).as("notified by a rich reply").isEmpty();
    }

    public void longReplies() {
        needs(Extra.REPLIES);
        Messenger messenger = binding.messenger();
        String messageId = binding.postAsPerson(chat);
        IntFunction<String> text = words -> "字&\" ".repeat(words) + "end";
        IntFunction<RichText> rich =
                words -> new RichText(List.of(Block.of(RichText.Kind.CODE, Span.of(text.apply(words)))));
        int plainWords = most(words -> messenger.fitsOneReply(text.apply(words)));
        int richWords = most(words -> messenger.fitsOneRichReply(rich.apply(words)));

        resultOf(messenger.reply(messageId, "key-1", text.apply(plainWords)));
        resultOf(messenger.replyRich(messageId, "key-2", rich.apply(richWords)));

        assertThat(binding.textsIn(chat))
                .satisfiesExactly(
                        first -> assertThat(first).contains(text.apply(plainWords)),
                        second -> assertThat(second).contains(text.apply(richWords)));
    }

    /** Returns nearly the largest number of four-letter words that fit. */
    private static int most(IntPredicate fits) {
        return IntStream.iterate(Limits.REPLY_LENGTH / 4, words -> words > 0, words -> words * 19 / 20)
                .filter(fits)
                .findFirst()
                .orElseThrow(() -> new AssertionError("The messenger says that no reply fits."));
    }

    public void file() {
        needs(Extra.FILES);
        RequestText text = withParts(RequestPart.of("content", ("\t第一行" + MARKUP + "\n").repeat(2_000)));
        RequestFile file = RequestFile.of("perm-1", text);

        resultOf(binding.messenger().sendFile(chat, "key-1", file));
        resultOf(binding.messenger().sendFile(chat, "key-1", file));
        binding.send("key-2", view(text.beside(file), buttons(TWO_BUTTONS)));

        assertThat(binding.filesIn(chat))
                .as("one file, with its name and all its content")
                .containsExactly(file);
        assertThat(binding.onlyCard().text()).contains(file.name());
    }

    public void tooLarge() {
        needs(Extra.FILES);
        String target = "echo 0123456789;".repeat(60_000);
        Throwable failure = catchThrowable(() -> binding.send("key-1", pending(target, TWO_BUTTONS)));
        if (failure == null) {
            assertThat(binding.onlyCard().text().contains(target))
                    .as("the target is whole")
                    .isTrue();
        } else {
            assertThat(isTooLarge(failure)).as("%s is tooLarge", failure).isTrue();
        }

        binding.failNextWrite(MessengerException.Kind.CONTENT_REFUSED);
        Throwable filtered = catchThrowable(() -> binding.send("key-2", pending("ls", TWO_BUTTONS)));
        assertThat(filtered).as("the failure of a card that a filter refused").isNotNull();
        assertThat(isTooLarge(filtered)).as("a filter's refusal is tooLarge").isFalse();
    }

    private static boolean isTooLarge(Throwable failure) {
        return ContractCalls.unwrap(failure)
                .filter(MessengerException::isTooLarge)
                .isPresent();
    }

    private CardView.Finished approved() {
        return ContractViews.decided(Outcome.Kind.APPROVED, Cause.DECIDED, Decision.ALLOW_ONCE, alice);
    }

    private static CardView asking(String... approvers) {
        return CardViews.withApprovers(pending("ls", TWO_BUTTONS), List.of(approvers));
    }

    private void needs(Feature feature) {
        assumeTrue(binding.features().contains(feature), "features() does not name " + feature);
    }

    private void needs(Extra extra) {
        assumeTrue(binding.messenger().extras().contains(extra), "the messenger has no " + extra);
    }
}
