package io.github.approvalfsm.simulation;

/** A time by both clocks: virtual time, and what the wall clock reads. */
record Moment(long at, long wall) {
    static final Moment NEVER = new Moment(VirtualTime.NEVER, VirtualTime.NEVER);

    Moment plus(long millis) {
        return new Moment(at + millis, wall + millis);
    }

    Moment orLater(Moment other) {
        return new Moment(Math.max(at, other.at), Math.max(wall, other.wall));
    }

    Moment orEarlier(Moment other) {
        return new Moment(Math.min(at, other.at), Math.min(wall, other.wall));
    }

    boolean hasReached(Moment deadline) {
        return at >= deadline.at || wall >= deadline.wall;
    }
}
