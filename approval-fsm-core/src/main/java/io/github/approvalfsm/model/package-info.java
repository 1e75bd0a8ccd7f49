/** Immutable values, safe to share between threads. No {@code toString} here shows a user id or request text. */
@NullMarked
package io.github.approvalfsm.model;

import org.jspecify.annotations.NullMarked;
