/**
 * The rules of the product as pure functions and values: no clock, no I/O.
 * This package holds what every other part needs; its children hold one subject each.
 */
@NullMarked
package com.vitrinaengine.core;

import org.jspecify.annotations.NullMarked;
