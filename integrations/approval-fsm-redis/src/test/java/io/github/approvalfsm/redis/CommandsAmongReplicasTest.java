package io.github.approvalfsm.redis;

import java.net.URI;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The cases among two engines and a real Redis. */
@Tag("redis")
class CommandsAmongReplicasTest {
    private static RedisProcess redis;

    @BeforeAll
    static void startRedis() throws Exception {
        redis = new RedisProcess();
        redis.start();
    }

    @AfterAll
    static void stopRedis() throws Exception {
        redis.kill();
    }

    @Nested
    class InFeishusChainsOfReplies extends CommandCases {
        InFeishusChainsOfReplies() {
            super(new ChatPlatform.Feishu(false), false, Optional.of(URI.create(redis.url())));
        }
    }

    @Nested
    class InFeishusThreads extends CommandCases {
        InFeishusThreads() {
            super(new ChatPlatform.Feishu(true), true, Optional.of(URI.create(redis.url())));
        }
    }

    @Nested
    class OnSlack extends CommandCases {
        OnSlack() {
            super(new ChatPlatform.Slack(), true, Optional.of(URI.create(redis.url())));
        }
    }
}
