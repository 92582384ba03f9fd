/** The config file: reading it, applying it whole or not at all, and noticing when it changes. */
@NullMarked
package com.vitrinaengine.config;

import org.jspecify.annotations.NullMarked;
