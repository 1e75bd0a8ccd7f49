/** A bot that puts a coding agent into a chat, with a card for each command and edit that the agent asks about. */
@NullMarked
package io.github.approvalfsm.examples.codingbot;

import org.jspecify.annotations.NullMarked;
