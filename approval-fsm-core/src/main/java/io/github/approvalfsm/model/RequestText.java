package io.github.approvalfsm.model;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request's text, ready to show: credentials are masked and hidden characters are made visible. Show it literally,
 * never as markup. A part that the request lacks is empty.
 */
public final class RequestText {
    private final String tool;
    private final String operation;
    private final String target;
    private final String grantScope;
    private final Excerpt reason;
    private final Excerpt details;

    /** Makes one from its parts, as a test may. The accessors say what each part means. */
    public RequestText(
            String tool, String operation, String target, String grantScope, Excerpt reason, Excerpt details) {
        this.tool = tool;
        this.operation = operation;
        this.target = target;
        this.grantScope = grantScope;
        this.reason = reason;
        this.details = details;
    }

    /** Returns the tool's name, which is shown whole beside buttons. */
    public String tool() {
        return tool;
    }

    /** Returns what the tool will do, which is shown whole beside buttons. */
    public String operation() {
        return operation;
    }

    /** Returns the command, path or arguments, which are shown whole beside buttons. */
    public String target() {
        return target;
    }

    /** Returns the scope, which is shown whole wherever {@link Decision#ALLOW_FOR_RUN} is offered. */
    public String grantScope() {
        return grantScope;
    }

    /** Returns why the agent asks, which may be shortened further. */
    public Excerpt reason() {
        return reason;
    }

    /** Returns the background, which may be shortened further. */
    public Excerpt details() {
        return details;
    }

    /** Returns how many characters it has in all. */
    public int length() {
        return tool.length()
                + operation.length()
                + target.length()
                + grantScope.length()
                + reason.kept().length()
                + details.kept().length();
    }

    /** Returns all that will run, on one line. */
    public String onOneLine() {
        return Stream.of(tool, operation, target)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "))
                .replace('\n', ' ');
    }

    /** Returns what a card shows when the whole request is in {@code file}. */
    public RequestText beside(RequestFile file) {
        return new RequestText(
                tool, "", file.name() + ", " + file.bytes() + " bytes", grantScope, reason, Excerpt.of(""));
    }

    @Override
    public String toString() {
        return "RequestText[]";
    }

    private List<Object> parts() {
        return List.of(tool, operation, target, grantScope, reason, details);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof RequestText that && parts().equals(that.parts()));
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }
}
