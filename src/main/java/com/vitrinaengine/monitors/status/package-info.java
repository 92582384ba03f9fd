/** A monitor's status: its state and latest result, and how they are stored. Edits restart it, and results advance it. */
@NullMarked
package com.vitrinaengine.monitors.status;

import org.jspecify.annotations.NullMarked;
