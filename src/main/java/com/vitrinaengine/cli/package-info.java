/** The commands, their settings, and the wiring of everything else. */
@NullMarked
package com.vitrinaengine.cli;

import org.jspecify.annotations.NullMarked;
