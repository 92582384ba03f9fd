/** The server's side of remote probes: their queue of assignments, their reports, and alerts about their silence. */
@NullMarked
package com.vitrinaengine.scheduling.remote;

import org.jspecify.annotations.NullMarked;
