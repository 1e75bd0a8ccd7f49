package io.github.approvalfsm.springboot;

import io.github.approvalfsm.Approvals;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.util.function.SingletonSupplier;

/** Meters and health. Each part is a class of its own, so that it is loaded only beside its library. */
final class Monitoring {
    private static final String HEALTH_SWITCH = "management.health.approvals.enabled";

    private Monitoring() {}

    private static HealthReport report(
            Approvals approvals, Platform platform, ObjectProvider<Connection> connection, Routing routing) {
        boolean isLost = connection.stream().anyMatch(Connection::isLost);
        return HealthReport.of(approvals.stats(), platform.name(), isLost, routing.isRedisConnected());
    }

    @ConditionalOnClass(MeterBinder.class)
    static final class Meters {
        /** The engine is looked up late, because its listeners and its gateway may need the meter registry. */
        @Bean
        MeterBinder approvalFsmMeters(ObjectProvider<Approvals> provider) {
            SingletonSupplier<Approvals> approvals = SingletonSupplier.of(provider::getObject);
            return new ApprovalMeters(() -> approvals.obtain().stats(), Clock.SYSTEM);
        }
    }

    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnProperty(name = HEALTH_SWITCH, matchIfMissing = true)
    static final class Boot3Health {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator approvalsHealthIndicator(
                Approvals approvals, Platform platform, ObjectProvider<Connection> connection, Routing routing) {
            return () -> {
                HealthReport report = report(approvals, platform, connection, routing);
                return org.springframework.boot.actuate.health.Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }

    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @ConditionalOnProperty(name = HEALTH_SWITCH, matchIfMissing = true)
    static final class Boot4Health {
        @Bean
        org.springframework.boot.health.contributor.HealthIndicator approvalsHealthIndicator(
                Approvals approvals, Platform platform, ObjectProvider<Connection> connection, Routing routing) {
            return () -> {
                HealthReport report = report(approvals, platform, connection, routing);
                return org.springframework.boot.health.contributor.Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }
}
