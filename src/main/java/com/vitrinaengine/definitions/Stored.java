package com.vitrinaengine.definitions;

/** A definition with its place in the database. */
public record Stored<T>(long serial, String id, long workspace, boolean fromConfig, T spec) {}
