/** Reads a spreadsheet or a list of URLs. */
@NullMarked
package com.vitrinaengine.importer.csv;

import org.jspecify.annotations.NullMarked;
