package io.github.approvalfsm.testkit;

import java.util.Optional;

/**
 * A file that the bot shared on a {@link FakeSlack}.
 *
 * @param threadTs the root of the thread that it is in
 * @param name the name that the chat shows
 * @param content its bytes, read as UTF-8
 */
public record SlackFile(Optional<String> threadTs, String name, String content) {}
