/** What maintenance windows, status pages and report schedules share: each is a set of keys that comes from a page, the API or the config file. */
@NullMarked
package com.vitrinaengine.definitions;

import org.jspecify.annotations.NullMarked;
