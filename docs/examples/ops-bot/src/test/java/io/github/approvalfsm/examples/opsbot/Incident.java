package io.github.approvalfsm.examples.opsbot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A night on call, which the whole bot must serve alike on each platform.
 *
 * @param say has a member of the team address the bot, always in the same thread
 * @param notified gives everyone who has been mentioned so far
 */
record Incident(
        Releases releases,
        Consumer<String> say,
        Supplier<Stream<Card>> cards,
        Supplier<Stream<Card>> taskCards,
        Supplier<List<String>> texts,
        Supplier<List<String>> notified) {

    private static final String FOR_A_WHILE = "Allow for 30 min";

    /** A card in English. {@code click} takes a person and a button. */
    record Card(String text, List<String> buttons, BiConsumer<String, String> click) {}

    /** Takes the ids of two other members of the team. */
    void play(String alice, String bob) {
        restart(1, 10);
        Card first = awaitRequest("web-1");
        assertThat(first.text()).contains("restarting web pods");
        first.click().accept(alice, FOR_A_WHILE);
        assertThat(releases.restarted).isEmpty();
        first.click().accept(bob, FOR_A_WHILE);
        awaitTask("web-1", 10);
        List<String> mentioned = notified.get();
        restart(11, 19);
        awaitTask("web-11", 9);
        restart(20, 25);
        awaitTask("web-20", 6);

        assertThat(releases.restarted).isEqualTo(pods(1, 25));
        assertThat(cards.get()).hasSize(1);
        assertThat(taskCards.get()).hasSize(3).allMatch(task -> task.text().contains("restarting web pods"));
        assertThat(notified.get()).isEqualTo(mentioned);

        say.accept("stop");
        awaitText("timed grants here that you may end have ended");
        restart(26, 26);
        awaitRequest("web-26").click().accept(bob, "Reject");
        awaitText("rejected");

        say.accept("restart db-1");
        Card database = awaitRequest("db-1");
        assertThat(database.buttons()).contains("Allow").doesNotContain(FOR_A_WHILE);
        database.click().accept(alice, "Reject");
        assertThat(releases.restarted).hasSize(25);
    }

    private void restart(int first, int last) {
        say.accept("restart " + String.join(" ", pods(first, last)));
    }

    private static List<String> pods(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(i -> "web-" + i).toList();
    }

    private Card awaitRequest(String pod) {
        return awaitOne(cards, card -> !card.buttons().isEmpty() && card.text().contains(pod));
    }

    private void awaitTask(String firstPod, int calls) {
        awaitText(firstPod + " has restarted");
        awaitOne(
                taskCards,
                card -> card.buttons().isEmpty()
                        && card.text().contains("Calls: " + calls + " let through, 0 refused"));
    }

    private void awaitText(String words) {
        awaitOne(() -> texts.get().stream(), text -> text.contains(words));
    }

    private static <T> T awaitOne(Supplier<Stream<T>> shown, Predicate<T> condition) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(shown.get()).anyMatch(condition));
        return shown.get().filter(condition).findFirst().orElseThrow();
    }
}
