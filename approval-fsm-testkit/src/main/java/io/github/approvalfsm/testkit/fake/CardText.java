package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** All that a card says, as lines of plain text. */
public final class CardText {
    private static final Pattern CODE = Pattern.compile("(?m)(?<![\\w-])[a-z0-9][0-9][a-z0-9]-[0-9][a-z0-9]{2}$");

    private CardText() {}

    /** Returns the request's code, which ends a line near the top of a drawn card, or an empty string. */
    public static String codeIn(String drawn) {
        return CODE.matcher(drawn).results().map(MatchResult::group).findFirst().orElse("");
    }

    public static String of(CardView view) {
        List<String> lines = new ArrayList<>(List.of(view.origin(), view.requester(), view.code()));
        view.text().ifPresent(text -> addText(lines, text));
        view.question()
                .ifPresent(asking -> asking.options()
                        .forEach(option -> lines.addAll(List.of(option.label(), option.description()))));
        addFace(lines, view.face());
        lines.removeIf(String::isEmpty);
        return String.join("\n", lines);
    }

    private static void addText(List<String> lines, RequestText text) {
        lines.addAll(List.of(text.tool(), text.operation()));
        text.parts().forEach(part -> lines.addAll(List.of(part.name(), part.text())));
        lines.add(text.changedFiles());
        text.file().ifPresent(file -> lines.add(file.name() + ", " + file.bytes() + " bytes"));
        lines.addAll(List.of(
                text.grantScope(), text.reason().marked(), text.details().marked()));
    }

    private static void addFace(List<String> lines, CardView.Face face) {
        if (face instanceof CardView.Pending pending) {
            lines.addAll(pending.approvers());
            lines.addAll(pending.votes());
        } else if (face instanceof CardView.Confirming confirming) {
            lines.add(confirming.decision().name());
            lines.addAll(confirming.by());
        } else if (face instanceof CardView.Task task) {
            lines.addAll(List.of(
                    task.state().name(),
                    task.progress().marked(),
                    task.ran() + " ran, " + task.refused() + " refused"));
            lines.addAll(task.stoppedBy());
            for (CardView.Grant grant : task.grants().shown()) {
                String end = grant.endedEarly().map(Enum::name).orElse("until " + grant.endsAt());
                lines.addAll(List.of(grant.label(), end + ", " + grant.uses() + " uses"));
                lines.addAll(grant.givers());
            }
        } else if (face instanceof CardView.Closed closed) {
            lines.add(closed.kind().name());
            lines.addAll(closed.by());
            lines.add(closed.words().marked());
        } else if (face instanceof CardView.Finished finished) {
            lines.add(finished.kind().name());
            lines.addAll(finished.by());
            lines.add(finished.comment().marked());
            finished.report()
                    .ifPresent(report -> lines.addAll(
                            List.of(report.status().name(), report.note().marked())));
        }
    }
}
