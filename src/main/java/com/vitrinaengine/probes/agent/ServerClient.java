package com.vitrinaengine.probes.agent;

import com.vitrinaengine.check.CheckKinds;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.Text;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.InstanceClient;
import com.vitrinaengine.probes.RemoteProbe;
import com.vitrinaengine.probes.protocol.ProbeProtocol;
import com.vitrinaengine.store.Json;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;

/** A probe's calls to its own server. */
public final class ServerClient {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Map<String, String> VERSION_HEADER =
            Map.of(ProbeProtocol.VERSION_HEADER, String.valueOf(ProbeProtocol.VERSION));

    private final List<URI> servers;
    private final String token;
    private final InstanceClient client;
    private volatile int current;

    /** The server is away or busy. The call may or may not have had its effect. */
    public static final class Away extends Exception {
        private Away(String why) {
            super(why, null, false, false);
        }
    }

    /** The server will never take this message. */
    static final class Rejected extends RuntimeException {
        private Rejected(String why) {
            super(why, null, false, false);
        }
    }

    /** @param servers replicas of one instance; when a replica is away the next is tried */
    public ServerClient(List<WebUrl> servers, String token, List<X509Certificate> extraRoots) {
        if (!servers.stream().allMatch(WebUrl::isFitForSecrets)) {
            throw new InvalidInput(
                    "--server",
                    "The server's URL must be https, unless it is on loopback: the token and the work would travel in clear.");
        }
        if (!token.matches("[!-~]+")) {
            throw new InvalidInput("--token", "That is not a probe's token.");
        }
        this.servers =
                servers.stream().map(server -> URI.create(server.origin())).toList();
        this.token = token;
        client = new InstanceClient(extraRoots, Duration.ofSeconds(3), TIMEOUT);
    }

    public ProbeProtocol.Work pull(RemoteProbe.Condition condition) throws Away {
        return call(
                ProbeProtocol.WORK_PATH,
                new ProbeProtocol.Pull(condition, CheckKinds.FOR_PROBES),
                ProbeProtocol.Work.class);
    }

    public ProbeProtocol.Receipt upload(List<ProbeProtocol.Report> reports) throws Away {
        return call(ProbeProtocol.RESULTS_PATH, new ProbeProtocol.Upload(reports), ProbeProtocol.Receipt.class);
    }

    private <T> T call(String path, Object message, Class<T> answer) throws Away {
        int index = current;
        URI server = servers.get(index);
        String trouble;
        try {
            InstanceClient.Response response = client.post(server.resolve(path), token, VERSION_HEADER, message);
            if (response.status() == 200) {
                return Json.MAPPER.readValue(response.body(), answer);
            }
            trouble = refusal(response);
        } catch (JacksonException e) {
            trouble = "its answer is not Vitrina's";
        } catch (InstanceClient.NoResponse e) {
            trouble = e.timedOut()
                    ? "it did not answer in time"
                    : e.tlsFailed() ? "TLS failed; for a private CA, use --ca-file" : "it cannot be reached";
        }
        current = (index + 1) % servers.size();
        throw new Away(server + " is away: " + trouble);
    }

    /** Only Vitrina's own refusal is final: a proxy in front of it may answer anything for a while. */
    private static String refusal(InstanceClient.Response response) {
        int status = response.status();
        if (status < 500 && response.problem().isPresent()) {
            String detail = Text.clean(response.problem().orElseThrow(), 300);
            if (status == 401 || status == 409) {
                throw InvalidInput.of("The server refuses this probe. {0}", detail);
            }
            if (status == 413 || status == 422) {
                throw new Rejected(detail);
            }
        }
        return "it answered " + status;
    }
}
