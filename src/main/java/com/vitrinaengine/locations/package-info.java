/** The places that checks are made from: the server's own probe, and the remote ones with their tokens. */
@NullMarked
package com.vitrinaengine.locations;

import org.jspecify.annotations.NullMarked;
