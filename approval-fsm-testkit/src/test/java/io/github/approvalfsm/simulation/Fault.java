package io.github.approvalfsm.simulation;

/** An exception that the engine knows nothing about, whose message must stay out of the logs. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    Fault() {
        super(World.PRIVATE + "fault", null, false, false);
    }
}
