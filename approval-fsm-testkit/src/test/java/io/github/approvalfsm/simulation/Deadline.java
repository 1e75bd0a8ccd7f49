package io.github.approvalfsm.simulation;

/** A request's deadline by both clocks, and how soon the engine has to notice it (S3). */
final class Deadline {
    final long monotonic;
    final long wall;

    /** The virtual time by which an undecided request must have expired. */
    long noticedBy;

    private final World world;

    Deadline(World world, int timeout) {
        this.world = world;
        boolean expires = timeout != Conditions.NO_TIMEOUT;
        monotonic = expires ? world.now() + timeout : VirtualTime.NEVER;
        wall = expires ? world.wall.now() + timeout : VirtualTime.NEVER;
        noticedBy = monotonic;
    }

    boolean hadPassed(long at, long wallAt) {
        return at >= monotonic || wallAt >= wall;
    }

    /** Nothing tells an engine that the wall clock has jumped, so it is only bound by what it has read. */
    void clockWasRead() {
        noticedBy = Math.min(noticedBy, world.now() + Math.max(0, wall - world.wall.now()));
    }

    void clockWasSetBack(long millis) {
        if (noticedBy >= world.now()) {
            noticedBy = Math.min(monotonic, noticedBy + millis);
        }
    }
}
