/** One check: what a monitor expects, what the probe saw, and the verdict that follows from the two. */
@NullMarked
package com.vitrinaengine.core.check;

import org.jspecify.annotations.NullMarked;
