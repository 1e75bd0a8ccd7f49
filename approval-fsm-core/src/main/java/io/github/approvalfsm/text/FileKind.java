package io.github.approvalfsm.text;

import java.util.regex.Pattern;

/** What a file's name says about its text. */
enum FileKind {
    /** It is written to be read. To approve a change of it runs none of the commands that it quotes. */
    DOCUMENT,
    /** It has names and their values, and no variables of source code. */
    SETTINGS,
    /** It may be a script or source code, or it is no file. */
    OTHER;

    private static final Pattern OF_DOCUMENT =
            Pattern.compile("(?i)(?:\\.(?:md|markdown|rst|adoc)|(?<![^/\\\\])readme(?:\\.txt)?)\\z");

    private static final Pattern OF_SETTINGS = Pattern.compile(
            "(?i)\\.(?:env(?:\\.(?:staging|stage|ci|docker|prod|production|development|test))?|ini|cfg|cnf|conf|properties|toml|json|ya?ml)"
                    + "(?:\\.(?:example|sample|template|tpl|dist|local|dev|development|test|prod|production))?\\z");

    static FileKind of(String path) {
        if (path.isEmpty()) {
            return OTHER;
        } else if (OF_DOCUMENT.matcher(path).find()) {
            return DOCUMENT;
        }
        return OF_SETTINGS.matcher(path).find() ? SETTINGS : OTHER;
    }
}
