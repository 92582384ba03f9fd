/**
 * The data directory and the database in it: connections, transactions, migrations and secrets at rest.
 * It knows no table but its own; each feature holds its own SQL.
 */
@NullMarked
package com.vitrinaengine.store;

import org.jspecify.annotations.NullMarked;
