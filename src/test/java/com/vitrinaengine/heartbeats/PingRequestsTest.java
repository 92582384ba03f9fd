package com.vitrinaengine.heartbeats;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Site;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which requests to a ping URL count, and how they are answered. Each test begins with a job that has failed. */
class PingRequestsTest {
    private static final String SLACK = "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)";
    private static final byte[] LOG =
            Site.MARKER.repeat(1 << 16).substring(0, 1 << 16).getBytes(US_ASCII);

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    private Client client;
    private String job;
    private String token;
    private String url;

    @BeforeEach
    void aJobThatHasFailed() {
        client = fixture.start().client;
        job = "/monitors/" + client.create("/monitors", "name", "Job", "type", "heartbeat", "period", "1d");
        token = client.get(job).text("/ping_url").replaceFirst(".*/", "");
        url = "/ping/" + token;
        client.send("GET", url + "/fail", null).ok();
    }

    @Test
    void aPreviewClearsNoFailureOnAnyFormOfUrl() {
        for (String path : List.of(url, url + "/0", "/" + token, "/api/push/" + token + "?status=up")) {
            Client.Answer answer = client.send("GET", path, null, "User-Agent", SLACK);
            assertThat(answer.status()).isEqualTo(403);
            assertThat(answer.body()).contains("not counted");
            assertThat(client.send("GET", path, null, "Sec-Purpose", "prefetch").status())
                    .isEqualTo(403);
        }
        assertThat(fixture.state(job)).isEqualTo("down");
    }

    @Test
    void optionsClearsNoFailureAndLetsAWebPageSendSignals() {
        for (String path : List.of(url, "/" + token, "/api/push/" + token)) {
            Client.Answer answer = client.send("OPTIONS", path, null);
            assertThat(answer.status()).isEqualTo(204);
            assertThat(answer.header("Access-Control-Allow-Headers")).isEqualTo("*");
        }
        assertThat(fixture.state(job)).isEqualTo("down");
    }

    @Test
    void aMethodOfWebDavClearsNoFailure() {
        assertThat(client.send("PROPFIND", url, null).status()).isEqualTo(405);
        assertThat(fixture.state(job)).isEqualTo("down");
    }

    @Test
    void anAnswerHasTheHeadersOfHealthchecks() {
        Client.Answer answer = client.send("GET", url, null).ok();
        assertThat(answer.header("Access-Control-Allow-Origin")).isEqualTo("*");
        assertThat(answer.header("Ping-Body-Limit")).isEqualTo("10000");
    }

    @Test
    void postOnlyRefusesEveryOtherMethod() {
        client.patch(job, "post_only", true).ok();
        for (String method : List.of("GET", "HEAD", "PUT")) {
            assertThat(client.send(method, url, null).status()).isEqualTo(405);
        }
        assertThat(client.send("GET", "/api/push/" + token, null).header("Allow"))
                .isEqualTo("POST");
        assertThat(fixture.state(job)).isEqualTo("down");
        client.send("POST", url, null).ok();
        assertThat(fixture.state(job)).isEqualTo("up");
    }

    @Test
    void refusedGetsDoNotUseUpTheAllowanceOfPosts() {
        client.patch(job, "post_only", true).ok();
        IntStream.range(0, 101).parallel().forEach(i -> client.send("GET", url, null));
        assertThat(client.send("POST", url, null).status()).isEqualTo(200);
    }

    @Test
    void aLongLogIsReadToItsEndAndNotKept() throws IOException {
        try (Socket socket = post("Content-Length: " + 128 * LOG.length)) {
            for (int i = 0; i < 128; i++) {
                socket.getOutputStream().write(LOG);
            }
            assertThat(lines(socket).readLine()).isEqualTo("HTTP/1.1 200 OK");
        }
        assertThat(fixture.state(job)).isEqualTo("up");
        assertThat(fixture.everythingStored()).doesNotContain(Site.MARKER);
    }

    @Test
    void aChunkedLogIsInvitedAndCountsOnlyAtItsEnd() throws IOException {
        try (Socket socket = post("Transfer-Encoding: chunked\r\nExpect: 100-continue")) {
            BufferedReader answer = lines(socket);
            assertThat(answer.readLine() + answer.readLine()).isEqualTo("HTTP/1.1 100 Continue");
            sendChunks(socket, 128);
            assertThat(fixture.state(job)).isEqualTo("down");
            socket.getOutputStream().write("0\r\n\r\n".getBytes(US_ASCII));
            assertThat(answer.readLine()).isEqualTo("HTTP/1.1 200 OK");
        }
        assertThat(fixture.state(job)).isEqualTo("up");
    }

    @Test
    void aLogOverTheLimitIsCutOffAndItsSignalCounts() throws IOException {
        try (Socket socket = post("Transfer-Encoding: chunked")) {
            sendChunks(socket, (int) (BodyDrain.MAX_BYTES / LOG.length));
            socket.getOutputStream().write("1\r\nx".getBytes(US_ASCII));
            assertThat(lines(socket).lines().takeWhile(line -> !line.isEmpty()))
                    .contains("HTTP/1.1 200 OK", "Connection: close");
        }
        assertThat(fixture.state(job)).isEqualTo("up");
    }

    @Test
    void aLogThatIsBrokenOffDoesNotCount() throws IOException {
        try (Socket socket = post("Transfer-Encoding: chunked")) {
            sendChunks(socket, 4);
            socket.shutdownOutput();
            assertThat(lines(socket).lines()).doesNotContain("HTTP/1.1 200 OK");
        }
        assertThat(fixture.state(job)).isEqualTo("down");
    }

    @Test
    void aLogThatOnlyDripsIsGivenUp() throws IOException {
        try (Socket socket = post("Content-Length: 100\r\nExpect: 100-continue")) {
            BufferedReader answer = lines(socket);
            assertThat(answer.readLine() + answer.readLine()).isEqualTo("HTTP/1.1 100 Continue");
            fixture.time.pass(Duration.ofSeconds(21));
            socket.getOutputStream().write('x');
            assertThat(answer.readLine()).startsWith("HTTP/1.1 408");
        }
    }

    private Socket post(String framing) throws IOException {
        URI server = URI.create(client.base());
        Socket socket = new Socket(server.getHost(), server.getPort());
        socket.setSoTimeout(30_000);
        socket.getOutputStream()
                .write("POST %s HTTP/1.1\r\nHost: x\r\n%s\r\n\r\n"
                        .formatted(url, framing)
                        .getBytes(US_ASCII));
        return socket;
    }

    private static void sendChunks(Socket socket, int count) throws IOException {
        OutputStream out = socket.getOutputStream();
        for (int i = 0; i < count; i++) {
            out.write((Integer.toHexString(LOG.length) + "\r\n").getBytes(US_ASCII));
            out.write(LOG);
            out.write("\r\n".getBytes(US_ASCII));
        }
    }

    private static BufferedReader lines(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    }
}
