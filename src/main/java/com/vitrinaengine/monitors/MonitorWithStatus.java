package com.vitrinaengine.monitors;

/** A monitor with its current state and its latest result. */
public record MonitorWithStatus(Monitor monitor, Status status) {}
