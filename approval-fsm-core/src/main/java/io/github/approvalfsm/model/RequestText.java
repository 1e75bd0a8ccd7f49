package io.github.approvalfsm.model;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A request's text, ready to show: credentials are masked and hidden characters are made visible. Show it literally,
 * never as markup. Text that the request lacks is empty.
 *
 * <p>What will run comes in two forms, of which a binding draws one: {@link #parts()} with {@link #file()}, or
 * {@link #target()}, which is the same as a single text.
 *
 * @param tool the tool's name, which is shown whole beside buttons
 * @param operation what the tool will do, which is shown whole beside buttons
 * @param parts the target, the arguments and the changes, which are shown whole beside buttons. Short parts come before blocks, and
 *     each kind keeps the request's order.
 * @param grantScope shown whole wherever a grant is offered
 * @param grantTerms how long {@link Decision#ALLOW_FOR_A_WHILE} lasts, which its button must say
 * @param reason why the agent asks, which may be shortened further. Each further line starts with {@code ↳}.
 * @param details the background, in the same form as the reason
 * @param file the file that holds the whole request, if the card does not. Only a few short parts are then left here.
 */
public record RequestText(
        String tool,
        String operation,
        List<RequestPart> parts,
        String grantScope,
        Optional<GrantTerms> grantTerms,
        Excerpt reason,
        Excerpt details,
        Optional<Attachment> file) {
    // Beside a file, these keep a card under 2,000 code points.
    private static final int PARTS_BESIDE_FILE = 4;
    private static final int NAME_BESIDE_FILE = 100;
    private static final int PROSE_BESIDE_FILE = 300;
    private static final int PARTS_BESIDE_CHANGED_FILES = 2;
    private static final int CHANGED_FILES_BESIDE_FILE = 650;

    private static final int CHANGED_FILES_ON_CARD = 1500;

    /**
     * The file that holds the whole request.
     *
     * @param name the file's name in the chat
     * @param bytes its size
     * @param changedFiles the files that the request changes, as {@link RequestText#changedFiles()} gives them
     */
    public record Attachment(String name, int bytes, String changedFiles) {
        @Override
        public String toString() {
            return "Attachment[" + bytes + " bytes]";
        }
    }

    /**
     * How long a timed grant would last.
     *
     * @param duration from the decision on
     * @param endsWithRun whether it covers only its own run, and ends with that
     */
    public record GrantTerms(Duration duration, boolean endsWithRun) {}

    /** Copies the list. */
    public RequestText {
        parts = List.copyOf(parts);
    }

    /** Makes one that has no file, from the target and the arguments in the request's order. */
    public static RequestText of(
            String tool,
            String operation,
            List<RequestPart> parts,
            String grantScope,
            Excerpt reason,
            Excerpt details) {
        List<RequestPart> shortFirst = parts.size() < 2
                ? parts
                : parts.stream()
                        .sorted(Comparator.comparing(RequestPart::isBlock))
                        .toList();
        return new RequestText(
                tool, operation, shortFirst, grantScope, Optional.empty(), reason, details, Optional.empty());
    }

    /** Returns the same text for a request that offers a timed grant. */
    public RequestText with(GrantTerms terms) {
        return new RequestText(tool, operation, parts, grantScope, Optional.of(terms), reason, details, file);
    }

    /**
     * Returns {@link #parts()} and {@link #file()} as a single text, which is shown whole beside buttons. An argument
     * starts with {@code ▸} and its name, and each further line of a value with {@code ↳}, so that no line can pose as
     * another field. It is built on each call.
     */
    public String target() {
        StringJoiner lines = new StringJoiner("\n");
        parts.stream().filter(RequestPart::isTarget).forEach(part -> lines.add(part.asText()));
        parts.stream().filter(part -> !part.isTarget()).forEach(part -> lines.add(part.asText()));
        if (file.isPresent()) {
            changedFiles().lines().forEach(line -> lines.add("▸ Changes " + line));
        }
        file.ifPresent(whole ->
                lines.add("▸ Read the whole request in the file " + whole.name() + " (" + whole.bytes() + " bytes)."));
        return lines.toString();
    }

    /**
     * Returns a line with the path and the counts of each changed file that no part's name shows: those that a patch in
     * an argument names, or all of them if the request is in a {@link #file()}. A long list ends in a count of the rest.
     */
    public String changedFiles() {
        return file.map(Attachment::changedFiles)
                .orElseGet(() ->
                        filesOf(parts.stream().filter(part -> part.change().isEmpty()), CHANGED_FILES_ON_CARD));
    }

    private static String filesOf(Stream<RequestPart> parts, int room) {
        List<String> files = parts.flatMap(part -> part.changedFiles().stream()).toList();
        StringJoiner lines = new StringJoiner("\n");
        for (int listed = 0; listed < files.size(); listed++) {
            if (lines.length() + files.get(listed).length() > room) {
                return lines.add("…[+" + (files.size() - listed) + " more]").toString();
            }
            lines.add(files.get(listed));
        }
        return lines.toString();
    }

    /** Returns how many characters it has in all. */
    public int length() {
        int length = tool.length()
                + operation.length()
                + grantScope.length()
                + reason.kept().length()
                + details.kept().length();
        for (RequestPart part : parts) {
            length += part.name().length() + part.text().length();
        }
        return length;
    }

    /**
     * Returns what a card shows when the whole request is in {@code file}: under 2,000 code points, whatever the
     * request. A part is kept whole or left out, and any other text that is cut ends in a mark that says so.
     */
    public RequestText beside(RequestFile file) {
        String changedFiles = filesOf(parts.stream(), CHANGED_FILES_BESIDE_FILE);
        return new RequestText(
                Excerpt.of(tool).shortenedTo(NAME_BESIDE_FILE).marked(),
                Excerpt.of(operation).shortenedTo(NAME_BESIDE_FILE).marked(),
                parts.stream()
                        .filter(part -> !part.isBlock() && part.name().length() <= NAME_BESIDE_FILE)
                        .limit(changedFiles.isEmpty() ? PARTS_BESIDE_FILE : PARTS_BESIDE_CHANGED_FILES)
                        .toList(),
                Excerpt.of(grantScope).shortenedTo(PROSE_BESIDE_FILE).marked(),
                grantTerms,
                reason.shortenedTo(PROSE_BESIDE_FILE),
                Excerpt.of(""),
                Optional.of(new Attachment(file.name(), file.bytes(), changedFiles)));
    }

    /**
     * Returns a copy with other text, for a binding whose platform refuses this one.
     *
     * @param whole rewrites the tool, the operation, the scope, each part's name and text, and the changed files
     * @param prose rewrites the reason and the details
     */
    public RequestText rewritten(UnaryOperator<String> whole, UnaryOperator<Excerpt> prose) {
        return new RequestText(
                whole.apply(tool),
                whole.apply(operation),
                parts.stream()
                        .map(part -> new RequestPart(
                                whole.apply(part.name()),
                                whole.apply(part.text()),
                                part.lines(),
                                part.crlf(),
                                part.change()))
                        .toList(),
                whole.apply(grantScope),
                grantTerms,
                prose.apply(reason),
                prose.apply(details),
                file.map(named -> new Attachment(named.name(), named.bytes(), whole.apply(named.changedFiles()))));
    }

    @Override
    public String toString() {
        return "RequestText[]";
    }
}
