package com.vitrinaengine.core.input;

/**
 * One entry of a list that a form offers.
 *
 * @param value what the form sends when the entry is chosen
 */
public record Option(String value, String label) {}
