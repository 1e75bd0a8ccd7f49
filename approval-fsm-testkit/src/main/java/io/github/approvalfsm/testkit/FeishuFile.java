package io.github.approvalfsm.testkit;

import java.util.Optional;

/**
 * A file that the bot posted to a {@link FakeFeishu}.
 *
 * @param parentId the message that it replies to
 * @param name the name that the chat shows
 * @param content its bytes, read as UTF-8
 */
public record FeishuFile(Optional<String> parentId, String name, String content) {}
