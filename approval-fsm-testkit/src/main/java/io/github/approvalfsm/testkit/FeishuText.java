package io.github.approvalfsm.testkit;

import java.util.List;
import java.util.Optional;

/**
 * A text or rich-text message that the bot posted to a {@link FakeFeishu}.
 *
 * @param parentId the message that it replies to, such as the card of a reminder
 * @param text a text message as it was sent; rich text in English if it has that, with {@code @id} for a mention
 * @param mentions the ids that it notified; {@code all} is the whole group
 */
public record FeishuText(Optional<String> parentId, String text, List<String> mentions) {}
