/**
 * Thousands of runs on one platform, on virtual time and through the public API. The benchmarks compile this package
 * too, so only its tests may use a test library.
 */
@NullMarked
package io.github.approvalfsm.fleet;

import org.jspecify.annotations.NullMarked;
