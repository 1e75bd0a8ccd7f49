/** A gate for Spring AI tools, to copy into a bot. */
@NullMarked
package io.github.approvalfsm.examples.springai;

import org.jspecify.annotations.NullMarked;
