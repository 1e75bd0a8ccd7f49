/** Makes untrusted text safe to show: credentials are masked, and hidden characters are made visible. */
@NullMarked
package io.github.approvalfsm.text;

import org.jspecify.annotations.NullMarked;
