/** Shares the platform's limits between runs. Like the machine it is pure: every method is given the time. */
@NullMarked
package io.github.approvalfsm.engine.budget;

import org.jspecify.annotations.NullMarked;
