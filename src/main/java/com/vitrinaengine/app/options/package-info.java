/** The options that several commands share, and the process that they run in. */
@NullMarked
package com.vitrinaengine.app.options;

import org.jspecify.annotations.NullMarked;
