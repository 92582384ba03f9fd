/** The running monitor. A result travels one way: slot, probe, observation, decision, one transaction, delivery. */
@NullMarked
package com.vitrinaengine.engine;

import org.jspecify.annotations.NullMarked;
