package com.vitrinaengine.scheduling.remote;

import com.google.common.collect.Lists;
import com.vitrinaengine.check.Job;
import com.vitrinaengine.core.net.OriginKey;
import com.vitrinaengine.core.schedule.Lateness;
import com.vitrinaengine.core.schedule.NetworkWatch;
import com.vitrinaengine.net.exchange.Request;
import com.vitrinaengine.probes.protocol.ProbeProtocol;
import com.vitrinaengine.scheduling.slots.Origin;
import com.vitrinaengine.scheduling.slots.PlannedCheck;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request as it is given to a remote probe, with what any server needs in order to store its result.
 *
 * @param target the key of its {@link Destination}; empty for robots.txt
 * @param robots set in a request for robots.txt
 */
public record StoredAssignment(
        ProbeProtocol.ProbeRequest request,
        String target,
        OriginKey origin,
        long network,
        long sequence,
        List<StoredShare> shares,
        @Nullable RobotsFetch robots) {
    record StoredShare(long monitor, int rulesVersion, int locationCount, int gapMinutes) {}

    /** @param address where the origin itself was found, once a redirect has led elsewhere */
    record RobotsFetch(
            long startedAt, int redirects, @Nullable String address) {}

    public static StoredAssignment of(PlannedCheck planned, long sequence) {
        Origin origin = planned.target().origin;
        return new StoredAssignment(
                ProbeProtocol.ProbeRequest.of(planned.slot(), planned.hold(), planned.job()),
                planned.target().destination.key(),
                origin.key,
                NetworkWatch.networkOf(origin.address),
                sequence,
                Lists.transform(
                        planned.shares(),
                        share -> new StoredShare(
                                share.scheduled().monitor,
                                share.scheduled().rulesVersion(),
                                share.locationCount(),
                                share.gapMinutes())),
                null);
    }

    static StoredAssignment forRobots(OriginKey origin, Request request, RobotsFetch reading) {
        return new StoredAssignment(
                ProbeProtocol.ProbeRequest.of(0, Lateness.NONE, new Job(List.of(), request)),
                "",
                origin,
                NetworkWatch.UNKNOWN,
                0,
                List.of(),
                reading);
    }
}
