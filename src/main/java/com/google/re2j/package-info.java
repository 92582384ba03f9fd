/** The classes that must stand in RE2/J's own package: corrections of its case folding, and a view of its parser. */
@NullMarked
package com.google.re2j;

import org.jspecify.annotations.NullMarked;
