package com.vitrinaengine.monitors;

/** A monitor together with where it stands. */
public record Watched(Monitor monitor, Status status) {}
