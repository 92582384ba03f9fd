package com.vitrinaengine.net.tls;

import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.SiteCertificate;
import org.jspecify.annotations.Nullable;

/** The certificate that a server showed, and why a browser would refuse it, if it would. */
public record Judgement(
        @Nullable SiteCertificate certificate, @Nullable Fault fault) {
    /** Before any handshake. */
    public static final Judgement NONE = new Judgement(null, null);
}
