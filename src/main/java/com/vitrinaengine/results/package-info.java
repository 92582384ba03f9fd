/** Buffers and records results: history, status and alerts in one transaction. Also announces monitors that get no results. */
@NullMarked
package com.vitrinaengine.results;

import org.jspecify.annotations.NullMarked;
