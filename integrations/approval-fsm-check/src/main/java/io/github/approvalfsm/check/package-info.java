/**
 * What it takes to try a binding's assumptions on a real platform, whichever platform that is. It knows only core. This
 * is part of a program, and no API.
 */
@NullMarked
package io.github.approvalfsm.check;

import org.jspecify.annotations.NullMarked;
