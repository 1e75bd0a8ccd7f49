package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.List;

/** All that a card says, as lines of plain text. */
public final class CardText {
    private CardText() {}

    public static String of(CardView view) {
        List<String> lines = new ArrayList<>(List.of(view.origin(), view.requester(), view.code()));
        view.text().ifPresent(text -> addText(lines, text));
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
