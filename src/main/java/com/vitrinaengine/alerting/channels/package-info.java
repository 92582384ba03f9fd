/** What every type of channel is made of: its settings, the message that it is handed, and the result of sending it. */
@NullMarked
package com.vitrinaengine.alerting.channels;

import org.jspecify.annotations.NullMarked;
