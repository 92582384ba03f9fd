/** Maintenance windows, and laying them over monitors as they come. */
@NullMarked
package com.vitrinaengine.maintenance;

import org.jspecify.annotations.NullMarked;
