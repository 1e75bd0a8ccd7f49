/** What a host or a platform binding implements, and the values that cross those ports. */
@NullMarked
package io.github.approvalfsm.spi;

import org.jspecify.annotations.NullMarked;
