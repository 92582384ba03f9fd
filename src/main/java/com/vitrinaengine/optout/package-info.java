/** Requests to leave a URL or a host alone, which hold for the whole instance and every kind of request. */
@NullMarked
package com.vitrinaengine.optout;

import org.jspecify.annotations.NullMarked;
