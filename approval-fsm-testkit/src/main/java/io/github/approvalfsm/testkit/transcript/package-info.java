/** Keeps the messages of a chat in order, for the kit and for both fake platforms. */
@NullMarked
package io.github.approvalfsm.testkit.transcript;

import org.jspecify.annotations.NullMarked;
