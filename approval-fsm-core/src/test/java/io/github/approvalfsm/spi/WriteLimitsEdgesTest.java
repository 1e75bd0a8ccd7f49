package io.github.approvalfsm.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class WriteLimitsEdgesTest {
    @Test
    void aShareOfOneWriteADayIsStillOneADay() {
        WriteLimits daily = WriteLimits.none().with(LimitScope.APP, 1, Duration.ofDays(1), WriteKind.FILE);
        assertThat(daily.share(0.5).limits()).isEqualTo(daily.limits());
    }

    @Test
    void aLimitForEachCardThatCountsNoUpdateIsRefused() {
        assertThatThrownBy(() -> WriteLimits.none().with(LimitScope.CARD, 1, Duration.ofSeconds(1), WriteKind.REPLY))
                .hasMessageContaining("must count UPDATE");
    }
}
