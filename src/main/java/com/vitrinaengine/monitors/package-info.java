/** Monitors: what they are, how they are added and changed, and where each one stands. */
@NullMarked
package com.vitrinaengine.monitors;

import org.jspecify.annotations.NullMarked;
