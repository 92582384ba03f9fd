/** The entry point and the wall clock. The commands and the wiring are in the packages below. */
@NullMarked
package com.vitrinaengine.app;

import org.jspecify.annotations.NullMarked;
