/** The checks behind the tests of {@code MessengerContract}. */
@NullMarked
package io.github.approvalfsm.testkit.contract;

import org.jspecify.annotations.NullMarked;
