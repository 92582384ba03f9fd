/**
 * The migrations that SQL cannot express, for both databases. Flyway finds them by their names. A migration must do
 * the same in every later release, so it copies the rules that it needs rather than call code that may change.
 */
@NullMarked
package com.vitrinaengine.store.migrations;

import org.jspecify.annotations.NullMarked;
