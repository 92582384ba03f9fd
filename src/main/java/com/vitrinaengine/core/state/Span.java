package com.vitrinaengine.core.state;

import java.time.Instant;

/** A stretch of time in one state. Time that no span covers was not observed. */
public record Span(State state, Instant from, Instant to) {}
