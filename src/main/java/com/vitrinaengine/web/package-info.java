/** The pages. They call use cases and hold no SQL; their templates are in src/main/jte. */
@NullMarked
package com.vitrinaengine.web;

import org.jspecify.annotations.NullMarked;
