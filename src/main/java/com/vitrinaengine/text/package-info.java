/** The two languages, and amounts and times in the words of either. */
@NullMarked
package com.vitrinaengine.text;

import org.jspecify.annotations.NullMarked;
