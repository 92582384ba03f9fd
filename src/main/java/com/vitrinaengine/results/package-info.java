/** Buffers and records results: history, a monitor's status and its alerts, in one transaction. */
@NullMarked
package com.vitrinaengine.results;

import org.jspecify.annotations.NullMarked;
