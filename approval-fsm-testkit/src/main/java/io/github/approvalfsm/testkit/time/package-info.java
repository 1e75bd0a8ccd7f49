/** Virtual time, the threads that must rest before it moves, and the record of what happened when. */
@NullMarked
package io.github.approvalfsm.testkit.time;

import org.jspecify.annotations.NullMarked;
