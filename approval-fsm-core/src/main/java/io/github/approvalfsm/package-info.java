/** The front door: the engine and its runs. */
@NullMarked
package io.github.approvalfsm;

import org.jspecify.annotations.NullMarked;
