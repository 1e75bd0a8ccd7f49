package io.github.approvalfsm.chat;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.chat.Element.Block.Style;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CardLayoutTest {
    private static final String TICKET = "the-ticket";
    private static final CardView.Pending BUTTONS = new CardView.Pending(
            TICKET,
            List.of(Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT),
            Optional.of(Instant.parse("2030-01-01T01:10:00Z")),
            List.of("alice"),
            2,
            List.of("bob"),
            true);

    @Test
    void aRequestThatWaitsIsLaidOutFromItsOriginToItsButtons() {
        CardLayout layout = layOut(
                BUTTONS,
                RequestPart.of("", "rm -rf build"),
                RequestPart.of("script", "a\nb"),
                RequestPart.of("cwd", "/srv"));

        assertThat(layout.tone()).isEqualTo(Tone.WAITING);
        assertThat(layout.preview().fallback()).isEqualTo("Approval needed · bash");
        assertThat(layout.elements().stream().map(CardLayoutTest::describe))
                .containsExactly(
                        "Origin: Release",
                        "Requested by: REQUESTER [carol]",
                        "Request: perm-1",
                        "Tool: bash",
                        "Target: rm -rf build",
                        "Arguments: ▸ cwd: /srv",
                        "Reason: clean up",
                        "Scope: the scope",
                        "▸ script · 2 lines: a\nb",
                        Wording.standard().text(Phrase.NOTE_SCOPE).fallback(),
                        "Approvers: ASKED [bob]",
                        "! Escalated: more approvers have been asked.",
                        "Allowed by: DECIDED [alice]",
                        "1 of 2 approvals so far",
                        "[Allow, Allow for this run, Reject]",
                        "Reason for rejecting: Reject with reason",
                        "Expires: 2030-01-01 09:10:00 UTC+08:00");
    }

    @Test
    void aToolThatReturnedAnErrorTextIsSaidToHaveRunAndNotToHaveSucceeded() {
        var report = new CardView.Report(Execution.Status.SUCCEEDED, Excerpt.of("exit code 1"));
        CardLayout layout = layOut(allowedBy(List.of("alice"), Optional.of(report)));

        assertThat(layout.heading().joined("/")).isEqualTo("已允许，已执行/Allowed, and it ran");
        assertThat(layout.elements().stream().map(CardLayoutTest::describe))
                .endsWith("Allowed by: DECIDED [alice]", "Result: exit code 1")
                .doesNotContain("Scope: the scope");
    }

    @Test
    void aCrowdIsCountedAndAForeignIdIsCut() {
        List<String> crowd = IntStream.range(0, 12)
                .mapToObj(i -> i == 0 ? "x".repeat(50) : "U" + i)
                .toList();
        Element.People people = all(Element.People.class, layOut(allowedBy(crowd, Optional.empty())))
                .get(1);

        assertThat(people.ids()).hasSize(10);
        assertThat(people.more().map(Words::fallback)).contains("and 2 more");
        assertThat(people.textOfOthers(id -> id.startsWith("U"))).contains("x".repeat(40) + "…[+10]");
    }

    @Test
    void blocksStartOpenWhileTheButtonsStayNear() {
        CardLayout layout = layOut(BUTTONS, lines(16), lines(15), lines(10), lines(9));

        assertThat(all(Element.Block.class, layout))
                .extracting(Element.Block::isOpen)
                .containsExactly(false, true, false, true);
    }

    @Test
    void textThatCouldHideToTheRightIsWrapped() {
        CardLayout layout = layOut(
                BUTTONS,
                RequestPart.of("code", "if (a)\n\tb();"),
                RequestPart.of("patch", "@@ -1 +1 @@\n-a\n+b"),
                RequestPart.of("gap", "ls" + " ".repeat(40) + "; rm -rf /\npwd"),
                RequestPart.of("line", "x".repeat(121)));

        assertThat(all(Element.Block.class, layout))
                .extracting(Element.Block::style)
                .containsExactly(Style.CODE, Style.DIFF, Style.WRAPPED, Style.WRAPPED);
    }

    @Test
    void eachButtonsValueComesBackAsItsClickInBothForms() {
        List<Element.Button> buttons =
                all(Element.Buttons.class, layOut(BUTTONS)).get(0).buttons();

        for (Decision decision : BUTTONS.offered()) {
            ButtonValue value = buttons.get(BUTTONS.offered().indexOf(decision)).value();
            assertThat(ButtonValue.fromMap(value.asMap())).contains(value);
            assertThat(ButtonValue.fromText(value.asText())).contains(value);
            assertThat(value.click("card", Operator.of("bob"), "no"))
                    .contains(Click.of(TICKET, "card", Operator.of("bob"), decision)
                            .withComment("no"));
        }
        assertThat(ButtonValue.of("t".repeat(48), Decision.ALLOW_FOR_A_WHILE).asText())
                .matches("[A-Za-z0-9_:-]{1,75}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "approval", "approval:", "approval:ticket", "mine:ticket:approve"})
    void aHostsOwnButtonHasNoValue(String text) {
        assertThat(ButtonValue.fromText(text)).isEmpty();
    }

    @Test
    void itsStringFormHoldsNothingFromOutside() {
        assertThat(layOut(BUTTONS, RequestPart.of("", "rm -rf"), RequestPart.of("script", "a\nsecret"))
                        .toString())
                .doesNotContain(TICKET, "rm -rf", "script", "secret", "bash", "alice", "bob", "carol", "Release");
    }

    private static RequestPart lines(int count) {
        return RequestPart.of("text", "x\n".repeat(count));
    }

    private static CardView.Finished allowedBy(List<String> people, Optional<CardView.Report> report) {
        return new CardView.Finished(
                Outcome.Kind.APPROVED, Cause.DECIDED, Optional.of(Decision.ALLOW_ONCE), people, Excerpt.of(""), report);
    }

    private static CardLayout layOut(CardView.Face face, RequestPart... parts) {
        RequestText text =
                RequestText.of("bash", "", List.of(parts), "the scope", Excerpt.of("clean up"), Excerpt.of(""));
        CardView view = new CardView("perm-1", Optional.of(text), face, 0, "Release", "carol");
        return CardLayout.of(view, Wording.standard(), ZoneOffset.ofHours(8));
    }

    private static <E extends Element> List<E> all(Class<E> kind, CardLayout layout) {
        return layout.elements().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private static String describe(Element element) {
        if (element instanceof Element.Row row) {
            return row.label().fallback() + ": " + row.text();
        } else if (element instanceof Element.People people) {
            return people.label().fallback() + ": " + people.role() + " " + people.ids();
        } else if (element instanceof Element.Note note) {
            return (note.isWarning() ? "! " : "") + note.text().fallback();
        } else if (element instanceof Element.Block block) {
            return block.title().fallback() + ": " + block.text();
        } else if (element instanceof Element.Form form) {
            return form.placeholder().fallback() + ": " + form.submit().label().fallback();
        }
        return ((Element.Buttons) element)
                .buttons().stream()
                        .map(button -> button.label().fallback())
                        .toList()
                        .toString();
    }
}
