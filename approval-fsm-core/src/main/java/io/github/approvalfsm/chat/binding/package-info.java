/** Tools for writing the binding to a chat platform, so that it only has to translate. A bot needs none of them. */
@NullMarked
package io.github.approvalfsm.chat.binding;

import org.jspecify.annotations.NullMarked;
