package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import java.util.List;

/** The words by which the host and the people make a text that the platform, or the masker, will not take. */
final class Content {
    /** The platform's filter never takes it. */
    static final String BANNED = "banned";

    /** It fits no card, and is refused for its size. */
    static final String HUGE = "huge";

    /** The masker throws. */
    static final String UNMASKABLE = "unmaskable";

    static final String OVER_A_MEGABYTE = "x".repeat(1_100_000);

    private static final List<String> FLAWS = List.of(BANNED, BANNED, BANNED, HUGE, HUGE, HUGE, HUGE, HUGE, UNMASKABLE);

    private Content() {}

    static String mask(String text) {
        if (text.startsWith(UNMASKABLE)) {
            throw new Fault();
        }
        return text;
    }

    /** Returns a word that people or the host add to a card. */
    static String remark(World world, String harmless) {
        return World.PRIVATE + (world.dice.percent(world.conditions.refusedTexts()) ? BANNED : harmless);
    }

    /** Returns a question's text, sometimes with a flaw. */
    static String flawed(String text, World world) {
        return (world.dice.percent(world.conditions.refusedTexts())
                        ? world.dice.oneOf(List.of(BANNED, BANNED, UNMASKABLE))
                        : "")
                + text;
    }

    /** Gives a request its target, and sometimes a flaw. */
    static void fill(ApprovalRequest.Builder request, String target, World world) {
        Dice dice = world.dice;
        String flaw = dice.percent(world.conditions.refusedTexts()) ? dice.oneOf(FLAWS) : "";
        if (flaw.equals(HUGE)) {
            request.target(target).argument("content", HUGE + "\n" + remark(world, "line"));
        } else {
            request.target(flaw + target);
        }
        if (dice.below(200) == 0) {
            request.details(OVER_A_MEGABYTE);
        }
    }
}
