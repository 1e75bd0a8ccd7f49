package io.github.approvalfsm.model;

/**
 * A request's text, ready to show: credentials are masked and hidden characters are made visible. Show it literally,
 * never as markup. A part that the request lacks is empty.
 *
 * @param tool shown whole beside buttons
 * @param operation shown whole beside buttons
 * @param target shown whole beside buttons
 * @param grantScope shown whole wherever {@link Decision#ALLOW_FOR_RUN} is offered
 * @param reason may be shortened further
 * @param details may be shortened further
 */
public record RequestText(
        String tool, String operation, String target, String grantScope, Excerpt reason, Excerpt details) {
    @Override
    public String toString() {
        return "RequestText[]";
    }
}
