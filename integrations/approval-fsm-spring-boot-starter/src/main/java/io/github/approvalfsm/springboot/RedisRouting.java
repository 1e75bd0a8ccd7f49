package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.redis.RedisRouter;
import java.net.URI;
import java.util.Optional;

/** Forwards what belongs to other replicas. Spring closes it with the other beans, which is after the engine. */
final class RedisRouting implements Routing, AutoCloseable {
    private final RedisRouter router;

    RedisRouting(Approvals approvals, ApprovalProperties.Redis redis) {
        URI url = Settings.address("redis.url", redis.url());
        String secret = Settings.required("redis.secret", redis.secret());
        router = Settings.applying("redis", () -> RedisRouter.start(approvals, url, secret));
    }

    @Override
    public ClickResult click(Click click) {
        return router.click(click);
    }

    @Override
    public Optional<Replicas> replicas() {
        return Optional.of(router);
    }

    @Override
    public Optional<Boolean> isRedisConnected() {
        return Optional.of(router.isConnected());
    }

    @Override
    public void close() {
        router.close();
    }
}
