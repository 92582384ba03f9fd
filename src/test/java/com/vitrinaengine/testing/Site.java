package com.vitrinaengine.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Bytes;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import com.vitrinaengine.core.Time;
import com.vitrinaengine.store.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import tools.jackson.databind.JsonNode;

/** A loopback server that answers with exactly the bytes it is given, and records what it was asked. */
public final class Site implements AutoCloseable {
    /** Stands in every default body; it must never turn up in anything the product keeps or prints. */
    public static final String MARKER = "b0dy-marker";

    public static final Reply SILENCE =
            (socket, request) -> socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    public static final Reply RESET = (socket, request) -> socket.setSoLinger(true, 0);

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(
            new ThreadFactoryBuilder().setDaemon(true).build());

    public final List<Seen> requests = new CopyOnWriteArrayList<>();
    public final List<Seen> robotsRequests = new CopyOnWriteArrayList<>();
    public volatile Reply reply = status(200);
    public volatile Reply robots = status(404);

    /** Takes over a connection before any TLS or HTTP. */
    public volatile Reply onConnect;

    public volatile SSLContext tls;
    public volatile Consumer<SSLSocket> tlsSettings = socket -> {};

    private final ServerSocket listener;
    private final Time time;

    public interface Reply {
        void to(Socket socket, Seen request) throws IOException;
    }

    /** @param head the request line and the headers as they arrived */
    public record Seen(
            String head,
            String method,
            String target,
            Map<String, String> headers,
            String body,
            Instant at,
            String serverName) {
        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }
    }

    public Site(Time time) {
        this(time, "127.0.0.1", 0);
    }

    public Site(Time time, String address, int port) {
        this.time = time;
        try {
            listener = new ServerSocket(port, 1024, InetAddresses.forString(address));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        THREADS.execute(this::accept);
    }

    /** A port on which nothing listens, below the range from which the system hands them out. */
    public static int closedPort() {
        while (true) {
            try (ServerSocket socket = new ServerSocket(
                    ThreadLocalRandom.current().nextInt(15_000, 30_000), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                // Try another.
            }
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String url() {
        return url("www.site.test");
    }

    public String url(String host) {
        return (tls == null ? "http://" : "https://") + host + ":" + port() + "/";
    }

    public static Reply status(int status, String... headers) {
        return body(status, "<p>Welcome " + MARKER + "</p>", headers);
    }

    public static Reply body(int status, String body, String... headers) {
        return body(status, body.getBytes(UTF_8), headers);
    }

    public static Reply body(int status, byte[] body, String... headers) {
        String head = "HTTP/1.1 " + status + " Test\r\nContent-Length: " + body.length + "\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n";
        return (socket, request) -> socket.getOutputStream().write(Bytes.concat(head.getBytes(UTF_8), body));
    }

    /** Each character is one byte. */
    public static Reply raw(String bytes) {
        return (socket, request) -> socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
    }

    public static Reply inTurn(Reply... replies) {
        return (socket, request) -> {
            for (Reply each : replies) {
                each.to(socket, request);
            }
        };
    }

    /** Writes the head, then the part over and over until the client leaves. */
    public static Reply endless(String head, String part) {
        byte[] bytes = part.getBytes(ISO_8859_1);
        return inTurn(raw(head), (socket, request) -> {
            while (!socket.isClosed()) {
                socket.getOutputStream().write(bytes);
            }
        });
    }

    public static Reply after(CountDownLatch release, Reply then) {
        return inTurn((socket, request) -> Uninterruptibles.awaitUninterruptibly(release), then);
    }

    public static byte[] gzip(byte[] plain) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** The types of the webhook events received, in order. */
    public List<String> events() {
        return requests.stream()
                .map(request -> request.json().path("type").asString())
                .toList();
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                Socket socket = listener.accept();
                THREADS.execute(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket plain) {
        try (plain) {
            plain.setTcpNoDelay(true);
            if (onConnect != null) {
                onConnect.to(plain, null);
                return;
            }
            Socket socket = plain;
            if (tls != null) {
                socket = tls.getSocketFactory().createSocket(plain, null, true);
                tlsSettings.accept((SSLSocket) socket);
            }
            Seen request = read(socket);
            boolean forRobots = request.target().endsWith("robots.txt");
            (forRobots ? robotsRequests : requests).add(request);
            (forRobots ? robots : reply).to(socket, request);
        } catch (IOException clientLeft) {
            // That is often the point.
        }
    }

    private Seen read(Socket socket) throws IOException {
        InputStream in = new BufferedInputStream(socket.getInputStream());
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        List<String> lines = head.toString().strip().lines().toList();
        Map<String, String> headers = new TreeMap<>();
        lines.stream()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .forEach(pair -> headers.put(Ascii.toLowerCase(pair[0]), pair[1]));
        String body = new String(in.readNBytes(Integer.parseInt(headers.getOrDefault("content-length", "0"))), UTF_8);
        List<String> first = Splitter.on(' ').splitToList(lines.get(0));
        String serverName = socket instanceof SSLSocket secure
                ? ((ExtendedSSLSession) secure.getSession())
                        .getRequestedServerNames().stream()
                                .map(name -> new String(name.getEncoded(), US_ASCII))
                                .findAny()
                                .orElse(null)
                : null;
        return new Seen(head.toString(), first.get(0), first.get(1), headers, body, time.now(), serverName);
    }
}
