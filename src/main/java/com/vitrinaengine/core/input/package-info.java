/**
 * What people write, before it is understood. The config file, the API and the forms all become these trees,
 * so that one piece of code validates each thing.
 */
@NullMarked
package com.vitrinaengine.core.input;

import org.jspecify.annotations.NullMarked;
