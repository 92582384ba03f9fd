/** The expiry and the status of a domain's registration, by RDAP. */
@NullMarked
package com.vitrinaengine.domains;

import org.jspecify.annotations.NullMarked;
