package io.github.approvalfsm.text;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line as a person reads it: words, and the signs between them. */
final class Line {
    /** How many words lie at most between two that belong together. */
    static final int CLAUSE = 12;

    /** A string in JSON begins and ends a line too, and so does a named argument's value. A row in HTML is one line. */
    private static final Pattern BREAK = Pattern.compile(
            "'\n\\z|\\s{0,80}+</tr>\\s*+|[\n\r](?!\\s{0,80}+</?t[dh][ >])|(?<=\":)[\"']|\"(?:,\"|})|<br ?/?>");

    private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}";
    private static final String LETTERS = "(?:[a-zA-Z\\d@#$!%^~]++|[\\p{L}\\p{M}&&[^" + UNSPACED + "]]++){1,50}+";
    private static final String END_OF_TAG = "(?: (?:align|style|class|width|scope)=\"[^\"<>\n]{0,100}+\"){0,3}+>";
    private static final Pattern TAG =
            Pattern.compile("</?(?:b|i|em|strong|code|kbd|li|p|table|thead|tbody|tr|td|th|span)" + END_OF_TAG);
    private static final Pattern BETWEEN_CELLS =
            Pattern.compile("(?:</t[dh]>|<tr%1$s)\\s*+(?:<t[dh]%1$s)?|<t[dh]%1$s".formatted(END_OF_TAG));
    private static final String URL = "[a-z][a-z\\d+]{1,20}+://(?:\\$\\{[^}]{1,60}+}|[!-~&&[^()>|*`\"']]){1,300}+";
    private static final String LOG_IN = "(?i:(?:log|logging|sign|signing) [io]n)\\b";
    private static final String SPACED_WORD = "(?!#++\\s|\\$[({])(?:--?|_(?![^\\s_]{1,100}+_))?" + LETTERS
            + "(?:(?:[._*+?-]{1,3}+|(?<=[%!#]\\w{0,9})=)" + LETTERS + "){0,20}+";

    /** Text without spaces is divided into the words that are known, and single characters. */
    private static final String UNSPACED_WORD = Vocabulary.all().stream()
            .filter(word -> word.matches("[" + UNSPACED + "].*"))
            .sorted(comparingInt(String::length).reversed())
            .collect(joining("|", "(?=[⺀-￿])(?:密 {1,3}码|", "|[" + UNSPACED + "])"));

    private static final Pattern WORD = Pattern.compile(
            "(?![ \t])(?:" + String.join("|", TAG.pattern(), URL, LOG_IN, SPACED_WORD, UNSPACED_WORD) + ")");

    /** A call, a block, a comparison, a statement's end or a parameter's documentation. */
    private static final Pattern CODE =
            Pattern.compile("\\w\\((?!s\\))|(?<!\\$)\\{|[=!]= |&&|[,;(] ?$|[:@](?:param|type) ");

    private static final Pattern REMARK = Pattern.compile("\\s*+#++\\s");

    private static final Pattern END_OF_COMMAND = Pattern.compile("`| [#(]");

    private static final Pattern DECORATION = Pattern.compile("[\\s\"'`*_]");

    private static final Pattern AFTER_INITIAL_OF_USER =
            Pattern.compile("(?i)(?<=\\b(?:u|id|user) ?: ?.{1,60}\\s.{0,12})p:");

    private static final Set<String> BEFORE_KEY = Set.of("secret", "api", "client", "app", "wpa", "wpa2", "wifi");
    private static final Set<String> KEY = Set.of("key", "secret", "token");

    private final CharSequence text;
    private final List<Word> words = new ArrayList<>();
    private final Word end;
    private final boolean isCode;
    private final boolean isRemark;
    private final BitSet inCommand = new BitSet();

    private Line(CharSequence text, int start, int stop) {
        this.text = text;
        int previousEnd = start;
        for (Matcher word = WORD.matcher(text).region(start, stop); word.find(); ) {
            if (text.charAt(word.start()) != '<') {
                words.add(word(previousEnd, word.start(), word.end()));
                previousEnd = word.end();
            }
        }
        end = word(previousEnd, stop, stop);
        isCode = CODE.matcher(text).region(start, stop).find();
        isRemark = REMARK.matcher(get(0).gap()).lookingAt();
        findCommands();
    }

    /** A command is a stretch with an option in it. A code span, a remark or Chinese text ends the stretch. */
    private void findCommands() {
        int first = 0;
        boolean hasOption = false;
        for (int at = 0; at <= size(); at++) {
            Word word = get(at);
            if (at == size()
                    || word.isUnspaced()
                    || END_OF_COMMAND.matcher(word.gap()).find()) {
                inCommand.set(first, at, hasOption);
                first = at;
                hasOption = false;
            }
            hasOption |= word.isOption()
                    && word.gap().equals(" ")
                    && Character.isLetter(
                            word.lowerCase().charAt(word.lowerCase().length() - 1));
        }
    }

    static List<Line> allIn(CharSequence text) {
        List<Line> lines = new ArrayList<>();
        int start = 0;
        for (Matcher lineBreak = BREAK.matcher(text); lineBreak.find(); start = lineBreak.end()) {
            lines.add(new Line(text, start, lineBreak.start()));
        }
        return lines;
    }

    private Word word(int gapStart, int start, int stop) {
        String gap = text.subSequence(gapStart, start).toString();
        gap = gap.contains("<")
                ? TAG.matcher(BETWEEN_CELLS.matcher(gap).replaceAll(" | ")).replaceAll("`")
                : gap;
        String signs = gap.isBlank() ? "" : DECORATION.matcher(gap).replaceAll("");
        String word = text.subSequence(start, stop).toString();
        return new Word(start, stop, word, word.toLowerCase(Locale.ROOT).replace(" ", ""), gap, signs);
    }

    int size() {
        return words.size();
    }

    /** Returns an empty word for any index outside the line, so that callers need not check. Its gap is what follows the last word. */
    Word get(int index) {
        return index >= 0 && index < words.size() ? words.get(index) : end;
    }

    boolean is(int index, Vocabulary kind) {
        return get(index).is(kind);
    }

    boolean has(Predicate<Word> test) {
        return words.stream().anyMatch(test);
    }

    /** Returns whether one of the {@code reach} words before this one passes the test. */
    boolean hasBefore(int index, int reach, Predicate<Word> test) {
        return words.subList(Math.max(0, index - reach), index).stream().anyMatch(test);
    }

    /** Returns whether {@code lowerCase} is one of the words before this one in its clause. */
    boolean follows(int index, String lowerCase) {
        return hasBefore(index, CLAUSE, word -> word.lowerCase().equals(lowerCase));
    }

    /** Returns whether the words from {@code first} to {@code last} are in quotes, in a code span or in emphasis. */
    boolean isSetApart(int first, int last) {
        return get(first).opensQuote() && get(last + 1).closesQuote();
    }

    boolean isSetApart(int index) {
        return isSetApart(index, index);
    }

    /** Returns whether another word follows this one without a space. */
    boolean goesOn(int index) {
        Word next = get(index + 1);
        return index + 1 < size() && !next.isUnspaced() && !next.gap().matches("(?s).*[\\s`|\"'].*");
    }

    /** Returns whether the word, with any that follow it without a space, fills quotes, a code span, a cell or the line. */
    boolean fillsSpan(int index) {
        int last = index;
        while (goesOn(last) && last < index + CLAUSE) {
            last++;
        }
        String after = get(last + 1).gap();
        String before = get(index).gap();
        if (before.matches("(?s).*[`\"']")) {
            int closer = after.indexOf(before.charAt(before.length() - 1));
            return closer >= 0 && !after.substring(0, closer).contains(" ");
        }
        return index < size()
                && (after.matches("(?s)\\S* *\\|.*") || (last + 1 == size() && after.matches("\\S*\\s*")));
    }

    /** Returns whether no more of its sentence follows the word. */
    boolean endsClause(int index) {
        Word next = get(index + 1);
        return index + 1 == size() || !next.signs().isEmpty() || next.gap().contains("  ") || next.isUnspaced();
    }

    /** Returns whether the word ends a code span or emphasis, which source code has none of. */
    boolean isInMarkup(int index) {
        String after = get(index + 1).gap();
        return after.startsWith("`") || after.startsWith("**");
    }

    /** Returns whether a plain word here would be a variable or a string of source code. */
    boolean isInCode(int index) {
        return isCode && !isInMarkup(index);
    }

    /** Returns whether the line is an item of a list, a row of a table, a quotation or a remark in brackets. */
    boolean isItem() {
        return get(0).signs().matches("[-+|>\\[(]") || get(0).gap().contains("* ");
    }

    /** Returns whether only a space divides the word from one that may be a program's name, as in "cat notes1". */
    boolean mayBeOperand(int index) {
        Word before = get(index - 1);
        boolean followsProgram = index > 0
                && get(index).gap().matches(" [\"']?")
                && !before.isUrl()
                && !before.isUnspaced()
                && !before.is(Vocabulary.LEAD);
        return isInCommand(index)
                || (followsProgram
                        && !hasBefore(index, CLAUSE, word -> word.gap().contains(" # ")));
    }

    /** Returns whether the word is among a command's options, and so is likely to be an operand. */
    boolean isInCommand(int index) {
        return inCommand.get(index);
    }

    /** Returns whether the line is a remark of a script or of settings, with a space after its sign. */
    boolean isRemark() {
        return isRemark;
    }

    Label labelAt(int index) {
        Word word = get(index);
        boolean isInitial = word.lowerCase().equals("p") // U: bob, P: sunshine
                && Unescaped.end(AFTER_INITIAL_OF_USER, text, word.start()) > 0;
        if (word.is(Vocabulary.PASSWORD) || isInitial) {
            return Label.PASSWORD;
        }
        boolean isCaption = word.lowerCase().equals("secret")
                && isInMarkup(index)
                && get(index + 1).signs().equals(":");
        boolean endsName = KEY.contains(word.lowerCase())
                && word.gap().equals(" ")
                && BEFORE_KEY.contains(get(index - 1).lowerCase());
        return isCaption || endsName ? Label.SECRET : Label.of(word.asWritten(), word.lowerCase());
    }
}
