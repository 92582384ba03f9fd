/** Reads a Gatus config. */
@NullMarked
package com.vitrinaengine.importer.gatus;

import org.jspecify.annotations.NullMarked;
