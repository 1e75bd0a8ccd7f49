package io.github.approvalfsm.chat;

import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a button carries to the platform and back, as a map or as one string. What comes back is unchecked, so reading
 * it never throws.
 *
 * @param ticket names the request, and proves that the click is from its card
 * @param choice the button's word, such as {@code approve}
 */
public record ButtonValue(String ticket, String choice) {
    private static final String TICKET = "approval_ticket";
    private static final String CHOICE = "decision";
    private static final String TEXT_PREFIX = "approval:";
    private static final String ANSWER = "answer";
    private static final String DECLINE = "decline";
    private static final String STOP = "stop";
    private static final Pattern OPTION = Pattern.compile("option_(\\d{1,2})");

    /** Returns the value of the button for a decision. */
    public static ButtonValue of(String ticket, Decision decision) {
        return new ButtonValue(
                ticket,
                switch (decision) {
                    case ALLOW_ONCE -> "approve";
                    case ALLOW_FOR_RUN -> "approve_for_run";
                    case ALLOW_FOR_A_WHILE -> "approve_for_while";
                    case REJECT -> "reject";
                });
    }

    static ButtonValue ofOption(String ticket, int number) {
        return new ButtonValue(ticket, "option_" + number);
    }

    /** Returns the value of the button that sends a question's form. */
    public static ButtonValue ofAnswer(String ticket) {
        return new ButtonValue(ticket, ANSWER);
    }

    static ButtonValue ofDecline(String ticket) {
        return new ButtonValue(ticket, DECLINE);
    }

    static ButtonValue ofStop(String ticket) {
        return new ButtonValue(ticket, STOP);
    }

    /** Reads what {@link #asMap} gave; empty for a button that is the host's own. */
    public static Optional<ButtonValue> fromMap(Map<String, String> value) {
        return Optional.ofNullable(value.get(TICKET))
                .map(ticket -> new ButtonValue(ticket, value.getOrDefault(CHOICE, "")));
    }

    /** Reads what {@link #asText} gave; empty for a button that is the host's own. */
    public static Optional<ButtonValue> fromText(String value) {
        int endOfTicket = value.indexOf(':', TEXT_PREFIX.length());
        return value.startsWith(TEXT_PREFIX) && endOfTicket >= 0
                ? Optional.of(new ButtonValue(
                        value.substring(TEXT_PREFIX.length(), endOfTicket), value.substring(endOfTicket + 1)))
                : Optional.empty();
    }

    /** Reads a button's word. Hosts write these by hand, so letter case, width and the usual synonyms do not matter. */
    public static Optional<Decision> decisionNamed(String word) {
        return switch (Inputs.fold(word).strip()) {
            case "approve", "allow", "allow_once" -> Optional.of(Decision.ALLOW_ONCE);
            case "approve_for_run", "allow_for_run" -> Optional.of(Decision.ALLOW_FOR_RUN);
            case "approve_for_while", "allow_for_a_while" -> Optional.of(Decision.ALLOW_FOR_A_WHILE);
            case "reject", "deny" -> Optional.of(Decision.REJECT);
            default -> Optional.empty();
        };
    }

    /** Returns the value for a platform whose buttons carry an object. */
    public Map<String, String> asMap() {
        return Map.of(TICKET, ticket, CHOICE, choice);
    }

    /** Returns the value for a platform whose buttons carry a string: at most 75 of {@code [A-Za-z0-9_:-]}. */
    public String asText() {
        return TEXT_PREFIX + ticket + ":" + choice;
    }

    /**
     * Returns the click on a button with this value; empty if the choice is unknown.
     *
     * @param cardId the id that {@code send} gave for the card, or an empty string if the platform names none
     * @param typed the words in the button's form, or an empty string
     */
    public Optional<Click> click(String cardId, Operator operator, String typed) {
        return click(cardId, operator, typed, List.of());
    }

    /** The same for a card that may have tick boxes. {@code ticked} has the {@link Element.Choice#value} of each ticked one. */
    public Optional<Click> click(String cardId, Operator operator, String typed, List<String> ticked) {
        return decisionNamed(choice)
                .<Click.Action>map(decision -> decision)
                .or(() -> choice.equals(STOP) ? Optional.of(new Click.Stop()) : Optional.empty())
                .or(() -> response(ticked))
                .map(action -> Click.of(ticket, cardId, operator, action).withComment(typed));
    }

    private Optional<Click.Response> response(List<String> ticked) {
        if (choice.equals(DECLINE)) {
            return Optional.of(new Click.Response(List.of(), true));
        }
        List<Integer> numbers = new ArrayList<>();
        for (String word : choice.equals(ANSWER) ? ticked : List.of(choice)) {
            Matcher option = OPTION.matcher(word);
            if (!option.matches()) {
                return Optional.empty();
            }
            numbers.add(Integer.valueOf(option.group(1)));
        }
        return Optional.of(new Click.Response(numbers, false));
    }

    /** Leaves the ticket out. */
    @Override
    public String toString() {
        return "ButtonValue[]";
    }
}
