/** The config file: reading and writing it, applying it whole or not at all, and noticing when it changes. */
@NullMarked
package com.vitrinaengine.config;

import org.jspecify.annotations.NullMarked;
