/** From a host name to an open connection: the network threads, the route, address choice, dialling and the handshake. */
@NullMarked
package com.vitrinaengine.net.connect;

import org.jspecify.annotations.NullMarked;
