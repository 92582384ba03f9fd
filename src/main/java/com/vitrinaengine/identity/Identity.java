package com.vitrinaengine.identity;

import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.net.WebUrl;

/**
 * The name under which this instance makes requests.
 *
 * @param publicUrl an origin, where the instance publishes its keys
 * @param chosen false if the operator gave no public URL and the listen address stands in
 */
public record Identity(WebUrl publicUrl, boolean chosen, AgentForm agentForm) {
    public static final String DIRECTORY_PATH = "/.well-known/http-message-signatures-directory";

    /** How the Signature-Agent header is written. */
    public enum AgentForm {
        /** A quoted string, the only form that Cloudflare accepts. */
        STRING,
        /** A dictionary keyed by the signature's label, as the newer IETF draft asks. */
        DICTIONARY
    }

    public static WebUrl parsePublicUrl(String typed) {
        WebUrl url = WebUrl.parse(typed);
        if (!url.target().equals("/")) {
            throw new InvalidInput(
                    "The public URL must have no path, like https://monitor.example.com: verifiers look for the keys at the root of the host.");
        }
        return url;
    }

    public String origin() {
        return publicUrl.origin();
    }

    public String userAgent() {
        return "VitrinaEngine/1.0 (+" + origin() + "/bot)";
    }

    public String signatureAgent() {
        return (agentForm == AgentForm.DICTIONARY ? "sig1=" : "") + '"' + origin() + '"';
    }

    /** The covered component that names the Signature-Agent header. */
    public String agentComponent() {
        return "\"signature-agent\"" + (agentForm == AgentForm.DICTIONARY ? ";key=\"sig1\"" : "");
    }
}
