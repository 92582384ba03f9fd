/** The wiring: builds every use case, loop and route of a running server by hand. */
@NullMarked
package com.vitrinaengine.app.server;

import org.jspecify.annotations.NullMarked;
