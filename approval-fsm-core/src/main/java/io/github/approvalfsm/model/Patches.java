package io.github.approvalfsm.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads which files a patch names, and counts their lines. It knows unified diffs, git's, and the form that starts with
 * {@code *** Begin Patch}. It ignores the lengths that hunks state, because models miscount and many tools forgive that.
 */
final class Patches {
    private static final Pattern HEADER = Pattern.compile("(?m)^(?:"
            + "--- (?<from>[^\\t\\n]++).*+\\n\\+\\+\\+ (?<to>[^\\t\\n]++).*+(?=\\n@@)"
            + "|diff --git (?<git>.++)"
            + "|\\*\\*\\* (?:Update File|(?<action>Add File|Delete File|Move to)): (?<path>.++))");

    private static final Pattern MAIL_SIGNATURE = Pattern.compile("\\n-- \\n\\d[^\\n]*+\\s*+\\z");
    private static final String NO_FILE = "/dev/null";

    private Patches() {}

    /** Returns a line for each file, such as {@code a.go · +3 −1}; none if the text holds no patch. */
    static List<String> filesOf(String text) {
        List<String> files = new ArrayList<>();
        Matcher header = HEADER.matcher(text);
        boolean found = header.find();
        while (found) {
            String name = nameIn(header).replace(" · ", " ⟦U+00B7⟧ ");
            boolean isGit = header.group("git") != null;
            int start = header.end();
            found = header.find();
            String body = text.substring(start, found ? header.start() : text.length());
            // Git names a file again before its hunks, if it has any. A copy, a new mode or a binary file has none.
            if (!(isGit && found && header.group("from") != null && !body.contains("\n@@"))) {
                String hunks = MAIL_SIGNATURE.matcher(body).replaceFirst("");
                files.add(name + " · +" + count("+", hunks) + " −" + count("-", hunks));
            }
        }
        return files;
    }

    private static String nameIn(Matcher header) {
        if (header.group("path") != null) {
            return header.group("path") + (header.group("action") == null ? "" : " (" + header.group("action") + ")");
        } else if (header.group("git") != null) {
            return header.group("git");
        }
        String from = header.group("from").replaceFirst("^a/", "");
        String to = header.group("to").replaceFirst("^b/", "");
        if (from.equals(NO_FILE) || to.equals(NO_FILE)) {
            return from.equals(NO_FILE) ? to + " (new file)" : from + " (deleted file)";
        }
        return from.equals(to) ? to : from + " → " + to;
    }

    private static long count(String sign, String hunks) {
        return hunks.lines().filter(line -> line.startsWith(sign)).count();
    }
}
