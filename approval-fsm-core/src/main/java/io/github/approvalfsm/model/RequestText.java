package io.github.approvalfsm.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A request's text, ready to show: credentials are masked and hidden characters are made visible. Show it literally,
 * never as markup. Text that the request lacks is empty. Immutable.
 *
 * <p>What will run comes in two forms, of which a binding draws one: {@link #parts()}, or {@link #target()}, which is
 * the same as a single text.
 */
public final class RequestText {
    // Beside a file, these keep a card under 2,000 code points.
    private static final int PARTS_BESIDE_FILE = 4;
    private static final int NAME_BESIDE_FILE = 100;
    private static final int PROSE_BESIDE_FILE = 300;

    private final String tool;
    private final String operation;
    private final List<RequestPart> parts;
    private final String grantScope;
    private final Excerpt reason;
    private final Excerpt details;
    private final @Nullable Attachment file;

    /** The only part is a target that was given as a single text already. */
    private final boolean flat;

    /**
     * The file that holds the whole request.
     *
     * @param name the file's name in the chat
     * @param bytes its size
     */
    public record Attachment(String name, int bytes) {}

    /** Makes one without arguments, as a test may. Each accessor returns what is given here. */
    public RequestText(
            String tool, String operation, String target, String grantScope, Excerpt reason, Excerpt details) {
        this(
                tool,
                operation,
                target.isEmpty() ? List.of() : List.of(RequestPart.of("", target)),
                grantScope,
                reason,
                details,
                null,
                true);
    }

    private RequestText(
            String tool,
            String operation,
            List<RequestPart> parts,
            String grantScope,
            Excerpt reason,
            Excerpt details,
            @Nullable Attachment file,
            boolean flat) {
        this.tool = tool;
        this.operation = operation;
        this.parts = parts;
        this.grantScope = grantScope;
        this.reason = reason;
        this.details = details;
        this.file = file;
        this.flat = flat;
    }

    /** Makes one from the target and the arguments, in the request's order. */
    public static RequestText of(
            String tool,
            String operation,
            List<RequestPart> parts,
            String grantScope,
            Excerpt reason,
            Excerpt details) {
        List<RequestPart> shortFirst = new ArrayList<>(parts);
        shortFirst.sort(Comparator.comparing(RequestPart::isBlock));
        return new RequestText(tool, operation, List.copyOf(shortFirst), grantScope, reason, details, null, false);
    }

    /** Returns the tool's name, which is shown whole beside buttons. */
    public String tool() {
        return tool;
    }

    /** Returns what the tool will do, which is shown whole beside buttons. */
    public String operation() {
        return operation;
    }

    /**
     * Returns the target and the arguments, which are shown whole beside buttons. Short parts come before blocks, and
     * each kind keeps the request's order. A binding that draws these must also draw {@link #file()}.
     */
    public List<RequestPart> parts() {
        return parts;
    }

    /** Returns the file that holds the whole request, if the card does not. Only a few short parts are then left here. */
    public Optional<Attachment> file() {
        return Optional.ofNullable(file);
    }

    /**
     * Returns {@link #parts()} and {@link #file()} as a single text, which is shown whole beside buttons. An argument
     * starts with {@code ▸} and its name, and each further line of a value with {@code ↳}, so that no line can pose as
     * another field. It is built on each call.
     */
    public String target() {
        if (flat) {
            return parts.isEmpty() ? "" : parts.get(0).text();
        }
        StringJoiner lines = new StringJoiner("\n");
        parts.stream().filter(RequestPart::isTarget).forEach(part -> lines.add(part.asText()));
        parts.stream().filter(part -> !part.isTarget()).forEach(part -> lines.add(part.asText()));
        if (file != null) {
            lines.add("▸ Read the whole request in the file " + file.name() + " (" + file.bytes() + " bytes).");
        }
        return lines.toString();
    }

    /** Returns the scope, which is shown whole wherever {@link Decision#ALLOW_FOR_RUN} is offered. */
    public String grantScope() {
        return grantScope;
    }

    /** Returns why the agent asks, which may be shortened further. Each further line starts with {@code ↳}. */
    public Excerpt reason() {
        return reason;
    }

    /** Returns the background, which may be shortened further. Each further line starts with {@code ↳}. */
    public Excerpt details() {
        return details;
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

    /** Returns the tool, the operation and all of {@link #target()} on one line, with {@code ↵} for a value's breaks. */
    public String onOneLine() {
        StringJoiner line = new StringJoiner(" ");
        String target = target().replace(RequestPart.NEXT_LINE, "↵").replace("\n▸", " ▸");
        for (String text : List.of(tool, operation, target.replace('\n', '↵'))) {
            if (!text.isEmpty()) {
                line.add(text);
            }
        }
        return line.toString();
    }

    /**
     * Returns what a card shows when the whole request is in {@code file}: under 2,000 code points, whatever the
     * request. A part is kept whole or left out, and any other text that is cut ends in a mark that says so.
     */
    public RequestText beside(RequestFile file) {
        return new RequestText(
                Excerpt.of(tool).shortenedTo(NAME_BESIDE_FILE).marked(),
                Excerpt.of(operation).shortenedTo(NAME_BESIDE_FILE).marked(),
                parts.stream()
                        .filter(part -> !part.isBlock() && part.name().length() <= NAME_BESIDE_FILE)
                        .limit(PARTS_BESIDE_FILE)
                        .toList(),
                Excerpt.of(grantScope).shortenedTo(PROSE_BESIDE_FILE).marked(),
                reason.shortenedTo(PROSE_BESIDE_FILE),
                Excerpt.of(""),
                new Attachment(file.name(), file.bytes()),
                false);
    }

    /**
     * Returns a copy with other text, for a binding whose platform refuses this one.
     *
     * @param whole rewrites the tool, the operation, the scope, and each part's name and text
     * @param prose rewrites the reason and the details
     */
    public RequestText rewritten(UnaryOperator<String> whole, UnaryOperator<Excerpt> prose) {
        return new RequestText(
                whole.apply(tool),
                whole.apply(operation),
                parts.stream()
                        .map(part -> new RequestPart(
                                whole.apply(part.name()), whole.apply(part.text()), part.lines(), part.crlf()))
                        .toList(),
                whole.apply(grantScope),
                prose.apply(reason),
                prose.apply(details),
                file,
                flat);
    }

    @Override
    public String toString() {
        return "RequestText[]";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof RequestText that
                        && tool.equals(that.tool)
                        && operation.equals(that.operation)
                        && parts.equals(that.parts)
                        && grantScope.equals(that.grantScope)
                        && reason.equals(that.reason)
                        && details.equals(that.details)
                        && Objects.equals(file, that.file)
                        && (flat == that.flat || target().equals(that.target())));
    }

    @Override
    public int hashCode() {
        return Objects.hash(tool, operation, parts, grantScope, reason, details, file);
    }
}
