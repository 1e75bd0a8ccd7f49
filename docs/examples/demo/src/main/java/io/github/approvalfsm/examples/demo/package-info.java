/** The demo. {@code Agent} and {@code Bot} are what a real bot would write; the rest stands in for the chat window. */
@NullMarked
package io.github.approvalfsm.examples.demo;

import org.jspecify.annotations.NullMarked;
