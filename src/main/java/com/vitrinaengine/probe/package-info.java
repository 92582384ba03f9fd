/** One check, and one reading of a robots.txt. It keeps nothing between them and knows no database. */
@NullMarked
package com.vitrinaengine.probe;

import org.jspecify.annotations.NullMarked;
