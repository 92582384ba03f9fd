/** Maintenance windows, and the spans that their occurrences give to monitors. */
@NullMarked
package com.vitrinaengine.maintenance;

import org.jspecify.annotations.NullMarked;
