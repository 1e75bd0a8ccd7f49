/** Reads a model's Markdown as rich text. Start at {@link io.github.approvalfsm.markdown.Markdown}. */
@NullMarked
package io.github.approvalfsm.markdown;

import org.jspecify.annotations.NullMarked;
