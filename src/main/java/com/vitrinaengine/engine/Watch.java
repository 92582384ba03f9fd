package com.vitrinaengine.engine;

import com.vitrinaengine.accounts.Workspaces;
import com.vitrinaengine.core.check.HttpRules;
import com.vitrinaengine.core.check.Reason;
import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.core.state.Health;
import com.vitrinaengine.core.state.State;
import com.vitrinaengine.monitors.MonitorSpec;
import com.vitrinaengine.monitors.Watched;
import com.vitrinaengine.probe.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One monitor's interest in a URL. */
final class Watch {
    final long monitor;
    final int intervalMinutes;
    final HttpRules rules;
    final AddressPolicy policy;

    /** Whether it takes the URL's next slot whatever its interval, because it is new or its rules have changed. */
    volatile boolean owed;

    /** Whether its last result was the site's refusal. */
    volatile boolean refused;

    Watch(Watched watched, @Nullable Watch earlier) {
        MonitorSpec spec = watched.monitor().spec();
        Health health = watched.status().standing().health();
        monitor = watched.monitor().serial();
        intervalMinutes = spec.intervalMinutes();
        rules = spec.http();
        policy = Workspaces.policy(watched.monitor().workspace());
        owed = (watched.status().shown() == State.PENDING && health.failures() == 0)
                || (earlier != null
                        && (earlier.owed
                                || earlier.intervalMinutes != intervalMinutes
                                || !earlier.rules.equals(rules)));
        refused = health.reason() == Reason.ROBOTS_DISALLOWED || health.reason() == Reason.OPTED_OUT;
    }

    static Job job(WebUrl url, List<Watch> watches) {
        Job job = Job.of(url, watches.get(0).rules, watches.get(0).policy);
        for (int i = 1; i < watches.size(); i++) {
            job = job.and(Job.of(url, watches.get(i).rules, watches.get(i).policy));
        }
        return job;
    }
}
