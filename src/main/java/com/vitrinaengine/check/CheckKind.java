package com.vitrinaengine.check;

import com.vitrinaengine.core.check.Observation;
import com.vitrinaengine.core.input.Setting;
import com.vitrinaengine.core.net.Target;
import com.vitrinaengine.net.Egress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A kind of check. CONTRIBUTING.md says how to add one. */
public abstract class CheckKind {
    private final String id;
    private final Description description;
    private final List<String> schemes;
    private final List<Setting> settings;

    /**
     * How the form offers a kind: in English, with a translation in text/fr.tsv.
     *
     * @param title kinds with the same one are offered together
     * @param example of what to type as its address
     */
    public record Description(String title, String summary, String example) {}

    /** @param choices none for free text */
    public record AddressField(String name, String label, List<String> choices) {}

    /** @param id what the API gives as a monitor's type */
    protected CheckKind(String id, Description description, List<String> schemes, Setting... settings) {
        this.id = id;
        this.description = description;
        this.schemes = schemes;
        this.settings = List.of(settings);
    }

    public final String id() {
        return id;
    }

    public final Description description() {
        return description;
    }

    final List<String> schemes() {
        return schemes;
    }

    public final List<Setting> settings() {
        return settings;
    }

    public final boolean has(String key) {
        return settings.stream().anyMatch(it -> it.key().equals(key));
    }

    /** Whether its checks are given slots and probes. Otherwise the server runs it, through {@code UnscheduledMonitors}. */
    public boolean isScheduled() {
        return true;
    }

    /** A monitor's interval unless it is given another, which only a scheduled one can be. */
    public int standardMinutes() {
        return 1;
    }

    /**
     * What the form for a new monitor asks in order to make its URL. The first is named "url", and shows any error in
     * that. A kind that asks nothing has no URL.
     */
    public List<AddressField> addressFields() {
        return List.of(new AddressField("url", "Host and port", List.of()));
    }

    /** @param typed gives what was typed into each of those fields */
    public String url(UnaryOperator<String> typed) {
        String address = typed.apply("url");
        return address.contains("://") ? address : schemes.get(0) + "://" + address;
    }

    /** The headers that a monitor's request must have. Twins that differ in them take turns. */
    public Map<String, String> requestHeaders(CheckSettings settings) {
        return Map.of();
    }

    /** Reads a URL of one of its schemes as a person types it. */
    protected abstract Target parse(String typed);

    /** Refuses settings that do not go together, or with the target. The error names the key. */
    public void validate(Target target, CheckSettings given) {}

    /**
     * Takes apart those stored settings that a check would, and throws if one is damaged. It must be quick, and must not
     * refuse what an earlier release stored.
     */
    protected void decode(Target target, CheckSettings stored) {}

    /** Takes apart a URL in normal form. It must not refuse one that an earlier release stored. */
    protected Target restore(String normal) {
        return parse(normal);
    }

    /**
     * Makes one check through {@code egress}, and evaluates the answer for each of the job's twins. It must not block.
     * The future always completes normally, and with nothing if the check could not be made in time.
     */
    protected abstract CompletableFuture<Optional<Observation>> run(Job job, Egress egress);
}
