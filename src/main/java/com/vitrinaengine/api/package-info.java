/** The JSON API and the other routes that are for programs. They call use cases and hold no SQL. */
@NullMarked
package com.vitrinaengine.api;

import org.jspecify.annotations.NullMarked;
