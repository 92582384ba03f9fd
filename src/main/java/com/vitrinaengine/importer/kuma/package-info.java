/** Reads Uptime Kuma's database or backup. */
@NullMarked
package com.vitrinaengine.importer.kuma;

import org.jspecify.annotations.NullMarked;
