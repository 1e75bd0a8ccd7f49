package io.github.approvalfsm.chat;

import io.github.approvalfsm.chat.Element.Button;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays out what only a question's card has. Each option starts with its number, so none can pose as an Allow button. */
final class QuestionLayout {
    /** In code points. A phone cuts a longer button off, and the option is then also listed in full. */
    private static final int LONGEST_ON_BUTTON = 24;

    private final List<RequestPart> parts;
    private final CardView.Asking asking;
    private final Wording wording;

    QuestionLayout(CardView view, Wording wording) {
        parts = view.text().map(text -> text.parts()).orElse(List.of());
        asking = view.question().orElseThrow();
        this.wording = wording;
    }

    /** Returns the question's text, which is never folded. */
    List<Element> text() {
        Words label = wording.text(Phrase.LABEL_QUESTION);
        return parts.stream()
                .filter(RequestPart::isTarget)
                .<Element>map(part -> part.isBlock()
                        ? new Element.Block(label, part.text(), Element.Block.Style.WRAPPED, true)
                        : new Element.Row(label, part.text()))
                .toList();
    }

    /** Returns the options in full, unless their buttons or tick boxes say all. */
    List<Element> options() {
        if (numbers().allMatch(number -> labelOf(number).equals(inFull(number)))) {
            return List.of();
        }
        return numbers()
                .<Element>mapToObj(number -> new Element.Row(wording.text(Phrase.LABEL_OPTION, number), inFull(number)))
                .toList();
    }

    /** Each button has a row to itself, since several side by side are unreadable on a phone. */
    List<Element> controls(String ticket) {
        List<Element> controls = new ArrayList<>();
        List<Element.Choice> tickBoxes = new ArrayList<>();
        numbers().forEach(number -> {
            ButtonValue value = ButtonValue.ofOption(ticket, number);
            Words label = Words.of(wording.languages(), language -> number + ". " + labelOf(number));
            if (asking.takesSeveral()) {
                tickBoxes.add(new Element.Choice(label, value.choice()));
            } else {
                controls.add(new Element.Buttons(List.of(new Button(label, Button.Style.PLAIN, value))));
            }
        });
        if (asking.takesWords() || !tickBoxes.isEmpty()) {
            Button send =
                    new Button(wording.text(Phrase.BUTTON_ANSWER), Button.Style.PRIMARY, ButtonValue.ofAnswer(ticket));
            int longest = asking.takesWords() ? Limits.COMMENT_LENGTH : 0;
            controls.add(new Element.Form(wording.text(Phrase.INPUT_ANSWER), longest, send, tickBoxes));
        }
        Button decline =
                new Button(wording.text(Phrase.BUTTON_DECLINE), Button.Style.DANGER, ButtonValue.ofDecline(ticket));
        controls.add(new Element.Buttons(List.of(decline)));
        return controls;
    }

    /** Returns the chosen options, one on each line. */
    String labelsOf(List<Integer> chosen) {
        return chosen.stream()
                .map(number -> (number + ". " + option(number).label()).strip())
                .collect(Collectors.joining("\n"));
    }

    private IntStream numbers() {
        return IntStream.rangeClosed(1, asking.options().size());
    }

    private String labelOf(int number) {
        Excerpt start =
                Excerpt.of(option(number).label().replaceAll("\\s", " ")).shortenedTo(LONGEST_ON_BUTTON);
        return start.omitted() == 0 ? start.kept() : start.kept() + "…";
    }

    private String inFull(int number) {
        return (option(number).label() + "\n" + option(number).description()).strip();
    }

    private Question.Option option(int number) {
        return asking.options().get(number - 1);
    }
}
