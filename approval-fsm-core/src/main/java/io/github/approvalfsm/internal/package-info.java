/** Checks of arguments that the public packages share. It is not exported. */
@NullMarked
package io.github.approvalfsm.internal;

import org.jspecify.annotations.NullMarked;
