package io.github.approvalfsm.testkit;

import java.util.List;
import java.util.Optional;

/**
 * A message that the bot posted to a {@link FakeFeishu} or a {@link FakeSlack}, other than a card.
 *
 * @param parentId the message that it replies to, which on Slack is the {@code ts} of its thread's root
 * @param text its words as a person reads them, in English if it has that, with {@code @id} for a mention
 * @param mentions the ids that it notified; {@code all} is the whole chat
 */
public record PostedText(Optional<String> parentId, String text, List<String> mentions) {}
