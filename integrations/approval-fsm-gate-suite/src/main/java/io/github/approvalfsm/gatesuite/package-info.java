/** The tests that every gate must pass. Each gate's module runs them against its real framework. */
@NullMarked
package io.github.approvalfsm.gatesuite;

import org.jspecify.annotations.NullMarked;
