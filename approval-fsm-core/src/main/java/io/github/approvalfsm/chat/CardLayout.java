package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A card as every platform shows it. It holds all that the card says, in order, so a binding needs no rule about
 * requests: it draws a title and each kind of {@link Element}.
 *
 * @param heading the title, which says where the request stands
 * @param tone the same as a colour or an icon
 * @param preview for a notification or a list of chats: the heading, and the start of the tool's name as far as that
 *     is letters, digits, spaces and {@code _.-}
 * @param elements the body, from top to bottom
 */
public record CardLayout(Words heading, Tone tone, Words preview, List<Element> elements) {
    /** Such a place may interpret markup, and no platform says for certain that it does not. */
    private static final Pattern HARMLESS_START = Pattern.compile("[\\p{L}\\p{N}_. -]{1,40}");

    /** Copies the list. */
    public CardLayout {
        elements = List.copyOf(elements);
    }

    /** Lays a view out, with its deadline in {@code zone}. Equal arguments give equal layouts, on any thread. */
    public static CardLayout of(CardView view, Wording wording, ZoneId zone) {
        if (view.face() instanceof CardView.Task task) {
            return TaskLayout.of(task, view.origin(), wording, zone);
        }
        Heading heading = Heading.of(view);
        Words title = wording.text(heading.title());
        return new CardLayout(title, heading.tone(), title.plus(toolOf(view)), CardBody.of(view, wording, zone));
    }

    private static String toolOf(CardView view) {
        Matcher tool = HARMLESS_START.matcher(view.text().map(RequestText::tool).orElse(""));
        return view.question().isEmpty() && tool.lookingAt()
                ? " · " + tool.group() + (tool.end() < tool.regionEnd() ? "…" : "")
                : "";
    }
}
