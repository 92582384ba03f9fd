/** The remote probe, which makes the checks that a server assigns to it. It has no database and no signing key. */
@NullMarked
package com.vitrinaengine.probes.agent;

import org.jspecify.annotations.NullMarked;
