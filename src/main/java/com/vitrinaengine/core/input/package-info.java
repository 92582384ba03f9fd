/**
 * Input as people write it, and the settings that read it. The config file, the API and the forms all become the same trees, so
 * that each value is validated in one place.
 */
@NullMarked
package com.vitrinaengine.core.input;

import org.jspecify.annotations.NullMarked;
