/** Moves a set-up in and out: reads other monitors' files into a config, adds a config to a workspace, and exports one. */
@NullMarked
package com.vitrinaengine.importer;

import org.jspecify.annotations.NullMarked;
