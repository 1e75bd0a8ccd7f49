/** Decides what becomes of each request. It knows neither cards nor the gateway. */
@NullMarked
package io.github.approvalfsm.machine.requests;

import org.jspecify.annotations.NullMarked;
