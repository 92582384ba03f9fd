package com.vitrinaengine.alerting;

/** A stored channel. */
public record AlertChannel(long serial, String id, long workspace, ChannelSpec spec, boolean fromConfig) {}
