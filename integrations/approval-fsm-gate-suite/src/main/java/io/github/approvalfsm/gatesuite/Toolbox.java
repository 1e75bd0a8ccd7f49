package io.github.approvalfsm.gatesuite;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The base of each framework's annotated tools. A subclass has these, and each passes its argument to {@link #ran}:
 * {@code shell(String command)}, {@code reset(Reset how)} with an optional argument, {@code purge(Purge options)},
 * {@code scale(Map<String, Integer> replicas)}, {@code offer(Map<String, Price> shops)},
 * {@code promote(Map<String, Mode> modes)}, {@code label(Map<String, String> labels)}, {@code rollOut(Rollout plan)},
 * {@code reprice(List<Price> prices)}, {@code lock(boolean on)}, {@code history(Instant since)},
 * {@code query(String table, String where)}, which passes {@code table + " where " + where} and may lack {@code where},
 * and {@code reboot()}. Its
 * {@code delegate(String task)} hands its context to a gated agent that has the same tools and follows {@link #subAgent}.
 */
public abstract class Toolbox {
    /** A command that makes {@code shell} throw. */
    public static final String CRASH = "crash";

    public final List<String> calls = new CopyOnWriteArrayList<>();
    public final Script subAgent = new Script();

    public enum Mode {
        SOFT,
        HARD
    }

    public record Reset(Mode mode, Integer commits) {}

    public record Rollout(List<Map<Mode, Byte>> waves) {}

    public record Price(String item, BigDecimal amount) {}

    /** It has a default that no schema mentions. */
    public static final class Purge {
        public String queue = "";
        public boolean force = true;

        @Override
        public String toString() {
            return queue + " force=" + force;
        }
    }

    protected final String ran(Object argument) {
        calls.add(String.valueOf(argument));
        if (CRASH.equals(argument)) {
            throw new IllegalStateException("the disk is full");
        }
        return "ran " + argument;
    }
}
