/** Reads the list of checks that Healthchecks' management API gives. */
@NullMarked
package com.vitrinaengine.importer.healthchecks;

import org.jspecify.annotations.NullMarked;
