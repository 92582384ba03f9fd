package com.vitrinaengine.monitors;

/** As much of a monitor as a link to it needs. */
public record MonitorRef(String id, String name) {}
