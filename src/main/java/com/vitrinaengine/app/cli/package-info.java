/** The commands of the program, a class each. */
@NullMarked
package com.vitrinaengine.app.cli;

import org.jspecify.annotations.NullMarked;
