package com.vitrinaengine.core.state;

/** The things that channels are told. */
public enum EventType {
    MONITOR_DOWN("monitor.down"),
    MONITOR_UP("monitor.up"),
    MONITOR_BLOCKED("monitor.blocked"),
    CERTIFICATE_EXPIRING("certificate.expiring"),
    CERTIFICATE_RENEWED("certificate.renewed"),
    PROBE_DOWN("probe.down"),
    PROBE_UP("probe.up"),
    OPT_OUT_REQUESTED("opt_out.requested");

    private final String code;

    EventType(String code) {
        this.code = code;
    }

    public String code() {
        return code;
    }
}
