package io.github.approvalfsm.testkit;

import java.util.List;
import java.util.Optional;

/**
 * A message that the bot posted to a {@link FakeSlack}, other than a card.
 *
 * @param threadTs the root of the thread that it is in
 * @param text its top-level text with entities decoded, or its blocks as {@link SlackCard#text} reads them
 * @param mentions the ids that it notified; {@code all} is the whole channel
 */
public record SlackText(Optional<String> threadTs, String text, List<String> mentions) {}
