/** Reads Prometheus scrape configs with their blackbox_exporter modules. */
@NullMarked
package com.vitrinaengine.importer.prometheus;

import org.jspecify.annotations.NullMarked;
