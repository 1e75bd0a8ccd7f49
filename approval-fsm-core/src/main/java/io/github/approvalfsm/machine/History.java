package io.github.approvalfsm.machine;

import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The last few outcomes, as the card shows them. They keep only the start of their text. */
final class History {
    private static final int LENGTH = 5;
    private static final int SUMMARY_LENGTH = 80;

    static final class Entry {
        final Request request;
        private final Excerpt summary;
        private final Excerpt comment;
        Outcome outcome;

        private Entry(Request request, Request.Waiting was, Outcome outcome) {
            this.request = request;
            this.outcome = outcome;
            comment = was.comment.shown;
            RequestText text = was.text;
            String whole = text.tool() + spaced(text.operation()) + spaced(text.target());
            summary = Excerpt.of(whole.replace('\n', ' ')).shortenedTo(SUMMARY_LENGTH);
        }

        private static String spaced(String part) {
            return part.isEmpty() ? "" : " " + part;
        }

        CardView.Finished result() {
            // A verdict from elsewhere may have replaced the one that the comment came with.
            boolean commented = request.detail() == Request.Detail.TEXT
                    && !outcome.comment().isEmpty();
            return new CardView.Finished(
                    outcome.kind(),
                    outcome.cause(),
                    outcome.decision(),
                    names(request, outcome.decidedBy()),
                    commented ? comment : Comment.NONE.shown);
        }

        private CardView.Past line() {
            Excerpt shown = request.detail() == Request.Detail.TEXT ? summary : Excerpt.of("");
            return new CardView.Past(VisibleText.line(request.id), shown, result());
        }
    }

    /** Newest first. */
    private List<Entry> entries = List.of();

    static List<String> names(Request request, List<Operator> people) {
        if (people.isEmpty() || request.detail() == Request.Detail.NOTHING) {
            return List.of();
        }
        String[] names = new String[people.size()];
        Arrays.setAll(names, i -> VisibleText.line(people.get(i).id()));
        return List.of(names);
    }

    Entry add(Request request, Request.Waiting was, Outcome outcome) {
        List<Entry> next = new ArrayList<>(LENGTH);
        next.add(new Entry(request, was, outcome));
        next.addAll(entries.subList(0, Math.min(entries.size(), LENGTH - 1)));
        entries = next;
        return next.get(0);
    }

    void correct(Request request, Outcome truth) {
        entries.stream().filter(entry -> entry.request == request).forEach(entry -> entry.outcome = truth);
    }

    /** Returns the lines beside {@code subject}, leaving out those that may show less than {@code least}. */
    List<CardView.Past> lines(Request subject, Request.Detail least) {
        List<CardView.Past> lines = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.request != subject && entry.request.detail().compareTo(least) <= 0) {
                lines.add(entry.line());
            }
        }
        return lines;
    }

    List<Outcome> outcomes() {
        return entries.stream().map(entry -> entry.outcome).toList();
    }

    void showAtMost(Request.Detail most) {
        entries.forEach(entry -> entry.request.showAtMost(most));
    }

    void clear() {
        entries = List.of();
    }
}
