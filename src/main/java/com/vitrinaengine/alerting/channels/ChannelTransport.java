package com.vitrinaengine.alerting.channels;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.net.Egress;
import java.time.Duration;

/** How a workspace's channels reach their services. */
public record ChannelTransport(Egress egress, AddressPolicy policy, String publicHost, Time time) {
    public static final Duration TIMEOUT = Duration.ofSeconds(30);
}
