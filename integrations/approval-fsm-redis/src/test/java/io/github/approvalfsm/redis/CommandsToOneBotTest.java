package io.github.approvalfsm.redis;

import java.util.Optional;
import org.junit.jupiter.api.Nested;

/** The cases without Redis. What they give here, they must also give among replicas. */
class CommandsToOneBotTest {
    @Nested
    class InFeishusChainsOfReplies extends CommandCases {
        InFeishusChainsOfReplies() {
            super(new ChatPlatform.Feishu(false), false, Optional.empty());
        }
    }

    @Nested
    class InFeishusThreads extends CommandCases {
        InFeishusThreads() {
            super(new ChatPlatform.Feishu(true), true, Optional.empty());
        }
    }

    @Nested
    class OnSlack extends CommandCases {
        OnSlack() {
            super(new ChatPlatform.Slack(), true, Optional.empty());
        }
    }
}
