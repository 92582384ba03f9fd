/**
 * The migrations that SQL cannot express, for both databases. Flyway finds them by their names. They use no other
 * class of Vitrina, since a migration must do the same in every later release.
 */
@NullMarked
package com.vitrinaengine.store.migrations;

import org.jspecify.annotations.NullMarked;
