package com.vitrinaengine.definitions;

/**
 * A definition with its place in the database.
 *
 * @param damaged whether its row cannot be read. The spec is then a placeholder that covers and publishes nothing.
 */
public record Stored<T>(long serial, String id, long workspace, boolean fromConfig, T spec, boolean damaged) {}
