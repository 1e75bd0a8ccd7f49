package io.github.approvalfsm.simulation;

/** One message in a chat. */
final class Card {
    final RunLife run;
    final String id;
    final String key;

    /** The write whose picture is on the screen. */
    Write shown;

    /** Whether a late write or an undo put that picture back over a newer one. */
    boolean rewound;

    boolean recalled;

    /** The click whose undo put that picture back, or null. */
    Press undoneBy;

    Card(RunLife run, String key) {
        this.run = run;
        this.key = key;
        this.id = run.name + "-card" + (run.cards.size() + 1);
    }

    @Override
    public String toString() {
        return id;
    }
}
