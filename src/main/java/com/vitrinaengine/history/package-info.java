/** Monitors' history: results, the blocks and summaries that they are compacted into, state spans and incidents. */
@NullMarked
package com.vitrinaengine.history;

import org.jspecify.annotations.NullMarked;
