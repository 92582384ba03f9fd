/** What a site's owner can count on from every check, by name and by address: opt-outs, robots.txt and the limit of ports. */
@NullMarked
package com.vitrinaengine.sites;

import org.jspecify.annotations.NullMarked;
