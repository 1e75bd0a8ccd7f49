package io.github.approvalfsm.fleet;

/** One process that asks people through the platform. */
interface Bot {
    void ask(Ask ask);

    void withdraw(Ask ask);

    /** Returns whether the click was accepted. */
    boolean click(Ask ask, Card card, String ticket);

    /** Returns, when the process would exit, how many cards it says that it left wrong. */
    long close();
}
