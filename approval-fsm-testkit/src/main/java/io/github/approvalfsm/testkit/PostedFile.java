package io.github.approvalfsm.testkit;

import java.util.Optional;

/**
 * A file that the bot posted to a {@link FakeFeishu} or a {@link FakeSlack}.
 *
 * @param parentId the message that it replies to, which on Slack is the {@code ts} of its thread's root
 * @param name the name that the chat shows
 * @param content its bytes, read as UTF-8
 */
public record PostedFile(Optional<String> parentId, String name, String content) {}
