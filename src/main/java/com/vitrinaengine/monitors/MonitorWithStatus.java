package com.vitrinaengine.monitors;

import com.vitrinaengine.monitors.status.Status;

/** A monitor with its current state and its latest result. */
public record MonitorWithStatus(Monitor monitor, Status status) {}
