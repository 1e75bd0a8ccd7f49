package io.github.approvalfsm.text;

import java.util.regex.Pattern;

/** What a file's name says about its text. */
enum FileKind {
    /** It is written to be read. To approve a change of it runs none of the commands that it quotes. */
    DOCUMENT,
    /** It has names and their values, and no variables of source code. */
    SETTINGS,
    /** These are settings that a shell may read, or that may hold a script, as a workflow does. */
    SETTINGS_NEAR_SHELL,
    /** It may be a script or source code, or it is no file. */
    OTHER;

    private static final Pattern OF_DOCUMENT =
            Pattern.compile("(?i)(?:\\.(?:md|markdown|rst|adoc)|(?<![^/\\\\])readme(?:\\.txt)?)\\z");

    private static final String VARIANT =
            "(?:\\.(?:example|sample|template|tpl|dist|local|dev|development|test|ci|docker|stage|staging|prod|production)){0,2}\\z";

    private static final Pattern OF_SETTINGS = Pattern.compile("(?i)\\.(?:ini|cnf|properties|toml|json|xml)" + VARIANT);
    private static final Pattern OF_SETTINGS_NEAR_SHELL = Pattern.compile("(?i)\\.(?:env|cfg|conf|ya?ml)" + VARIANT);

    static FileKind of(String path) {
        if (path.isEmpty()) {
            return OTHER;
        } else if (OF_DOCUMENT.matcher(path).find()) {
            return DOCUMENT;
        } else if (OF_SETTINGS.matcher(path).find()) {
            return SETTINGS;
        }
        return OF_SETTINGS_NEAR_SHELL.matcher(path).find() ? SETTINGS_NEAR_SHELL : OTHER;
    }

    boolean hasSettings() {
        return this == SETTINGS || this == SETTINGS_NEAR_SHELL;
    }
}
