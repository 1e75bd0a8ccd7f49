/** Draws a view as card JSON, within the platform's limits, and defines what its buttons carry. */
@NullMarked
package io.github.approvalfsm.feishu.card;

import org.jspecify.annotations.NullMarked;
