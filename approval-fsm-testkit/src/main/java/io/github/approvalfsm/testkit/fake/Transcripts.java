package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.chat.CardLayout;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Element;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.Transcript;
import io.github.approvalfsm.testkit.Transcript.Kind;
import io.github.approvalfsm.testkit.Transcript.Under;
import io.github.approvalfsm.testkit.transcript.MessageLog;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Writes down the kit's chats. Cards and reminders get the words that a binding would give them in English. */
public final class Transcripts {
    private static final Wording ENGLISH = Wording.in(Locale.ENGLISH);

    private final Map<String, MessageLog> logs = new ConcurrentHashMap<>();
    private final AtomicInteger posted = new AtomicInteger();

    public Transcript of(String chat) {
        return log(chat).read();
    }

    void said(ChatMessage message, Optional<Under> place) {
        log(message.chatId()).putSaid(message.id(), message.sender().id(), place, message.text());
    }

    void shown(CardState card, Optional<Under> place) {
        log(card.chat()).putCard(card.cardId(), () -> read(card, place));
    }

    void recalled(CardState card) {
        log(card.chat()).remove(card.cardId());
    }

    void reminded(String chat, Optional<Under> place, Reminder reminder) {
        String text =
                mentions(reminder.mentions()) + " " + ENGLISH.reminder(reminder).fallback();
        posted(chat, Kind.TEXT, place, text.strip());
    }

    void posted(String chat, Kind kind, Optional<Under> place, String text) {
        log(chat).putFromBot("posted-" + posted.incrementAndGet(), kind, place, text);
    }

    private MessageLog log(String chat) {
        return logs.computeIfAbsent(chat, unused -> new MessageLog());
    }

    private static Transcript.Entry read(CardState card, Optional<Under> place) {
        CardLayout layout = CardLayout.of(card.view(), ENGLISH, ZoneOffset.UTC);
        List<String> lines = new ArrayList<>(List.of(layout.heading().fallback()));
        List<Element.Button> buttons = new ArrayList<>();
        layout.elements().forEach(element -> add(element, lines, buttons));
        return new Transcript.Entry(
                card.cardId(),
                card.isTask() ? Kind.TASK_CARD : Kind.CARD,
                Transcript.BOT,
                place,
                String.join("\n", lines),
                buttons.stream().map(button -> button.label().fallback()).toList());
    }

    private static void add(Element element, List<String> lines, List<Element.Button> buttons) {
        if (element instanceof Element.Row row) {
            lines.add(row.label().fallback() + " " + row.text());
        } else if (element instanceof Element.People people) {
            lines.add(people.label().fallback() + " " + mentions(people.ids())
                    + people.more().map(more -> " " + more.fallback()).orElse(""));
        } else if (element instanceof Element.Note note) {
            lines.add(note.text().fallback());
        } else if (element instanceof Element.Block block) {
            lines.addAll(List.of(block.title().fallback(), block.text()));
        } else if (element instanceof Element.Buttons row) {
            buttons.addAll(row.buttons());
        } else if (element instanceof Element.Form form) {
            form.choices().forEach(choice -> lines.add("☐ " + choice.label().fallback()));
            buttons.add(form.submit());
        }
    }

    private static String mentions(List<String> ids) {
        return ids.stream().map(id -> "@" + id).collect(Collectors.joining(" "));
    }
}
