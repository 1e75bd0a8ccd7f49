package io.github.approvalfsm.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.approvalfsm.text.CredentialScan.Secret;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a request does with its own values. Anyone can put a secret's label before a script or a database's name, so a
 * value that the request may run or act on has to stay in sight. The text may be prose or code, so this only guesses.
 */
final class Uses {
    private static final String VARIABLE = "(?:\\$(?:env:|\\{)?|%(?=\\w++%)|printenv )(\\w++|[@*])";
    private static final String COMMAND = "(?:^|[\n;|&`!{]|(?<!\\w)\\(|`echo "
            + "|(?<![.\\w])(?:then|do|else|eval|iex|source|\\w{0,2}sh(?: -\\w{1,4})?) )[ \t]*+[\"']?";

    /** A variable is not read where it is assigned to or tested, or is an argument in PHP or the like. */
    private static final Pattern READ = Pattern.compile(VARIABLE + "(?! ?=|->|\\[|,|\\);|\"? ])");

    private static final Pattern RUNS_VARIABLE = Pattern.compile(COMMAND + VARIABLE + "(?!}?(?: ?=|->|[\\[/,]))");
    /** A stretch in which a variable is a command, a file or a host. */
    private static final Pattern ACTS = Pattern.compile("((?:[/@]|> ?\"?|\":[\"']\"?)\\$\\{?\\w++(?!}?@| ?=)"
            + "|\\b(?:sudo|env|exec|alias|call|nohup|timeout|ssh|" + Places.FILE_COMMANDS + ") [^\n;|&]*+)");

    private static final Pattern RUNNING_CALL =
            Pattern.compile("(?:system|exec|eval|open|run|call|spawn|Sync|rmtree|remove|unlink)\\(([^,;\n)]*+)");
    private static final Pattern DECODES =
            Pattern.compile("base64 -[dD-]|64decode|-decode|enc -|atob\\(|FromBase64|-[eE]nc");
    /** The first choice passes over a download or a file that is piped on, since that is not the request's own text. */
    private static final Pattern RUNS_TEXT =
            Pattern.compile("\\b(?:curl|wget|iwr|irm) [^\n;|]*+(?:\\| ?tee [\\w./-]{1,100}+ ?)?\\|?"
                    + "|\\bcat (?:\\./)?\\w[\\w/-]{0,100}+\\.\\w{1,4} ?\\|"
                    + "|((?<![|:]|: )\\|\\s{0,40}+(?:(?:sudo|env|xargs|-\\S{1,9}) ){0,6}(?:[\\w/]{1,20}/)?"
                    + "(?:(?:ba|z|da|k)?sh|pwsh|powershell|iex|(?:python3?|node|perl|ruby)(?! (?!-\\s)[\\w./-]))[\\s;\"'](?! *\\|)"
                    + "|" + COMMAND + "(?:[$<]\\((?:echo|printf|env|printenv) |\\$\\{!))");
    /** Text that is neither JSON nor a key, or what gzip makes. A random key decodes to neither. */
    private static final Pattern SCRIPT = Pattern.compile("(?s)(?![{-])[\\s -~]++|\\x1f\\x8b.*");

    private final Set<String> read = new HashSet<>();
    private final Set<String> actedOn = new HashSet<>();
    private boolean runsVariable;
    private boolean runsOwnText;
    private boolean decodes;

    /** Takes in one text, in which the variables that are only passed on as secrets have been blanked. */
    void note(CharSequence text) {
        read.addAll(found(READ, text));
        found(ACTS, text).forEach(stretch -> actedOn.addAll(found(READ, stretch)));
        found(RUNNING_CALL, text).forEach(arguments -> actedOn.addAll(List.of(arguments.split("\\W+"))));
        runsVariable |= RUNS_VARIABLE.matcher(text).find();
        runsOwnText |= !found(RUNS_TEXT, text).isEmpty();
        decodes |= DECODES.matcher(text).find();
    }

    boolean mayRun(Secret secret) {
        return runsOwnText
                || (decodes && isEncodedScript(secret.value()))
                || ((runsVariable || decodes) && isNamedIn(read, secret));
    }

    boolean mayRunOrActOn(Secret secret) {
        boolean mayBeName = !Values.isGenerated(secret.value());
        return mayRun(secret)
                || isNamedIn(actedOn, secret)
                || (mayBeName && isNamedIn(read, secret))
                // A loop or a function can fill the variable that is run from any option's value.
                || (mayBeName && runsVariable && secret.wordBefore().startsWith("-"));
    }

    private static boolean isNamedIn(Set<String> variables, Secret secret) {
        return Stream.of(secret.label(), secret.wordBefore().toLowerCase(Locale.ROOT))
                .anyMatch(name -> !name.isEmpty() && variables.contains(name));
    }

    private static boolean isEncodedScript(String value) {
        String blocks = value.substring(0, value.replace("=", "").length() / 4 * 4);
        return blocks.matches("[A-Za-z0-9+/]++")
                && SCRIPT.matcher(new String(Base64.getDecoder().decode(blocks), ISO_8859_1))
                        .matches();
    }

    /** Returns the first group of each match that has one, in lower case. */
    private static List<String> found(Pattern pattern, CharSequence text) {
        List<String> groups = new ArrayList<>();
        for (Matcher match = pattern.matcher(text); match.find(); ) {
            if (match.group(1) != null) {
                groups.add(match.group(1).toLowerCase(Locale.ROOT));
            }
        }
        return groups;
    }
}
