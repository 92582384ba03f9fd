package com.vitrinaengine.app.demo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpServer;
import com.vitrinaengine.core.net.WebUrl;
import com.vitrinaengine.net.InstanceClient;
import com.vitrinaengine.store.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.MXRecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.Section;

/** A mail server, a name server and a registry on loopback, and a job, for the demo's other kinds of check. */
public final class ExampleServices implements AutoCloseable {
    private static final String DOMAIN = "demo-shop.test";
    private static final int JOB_EVERY_SECONDS = 60;

    private final InetAddress loopback = InetAddress.getLoopbackAddress();
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(
            3, new ThreadFactoryBuilder().setDaemon(true).build());
    private final ServerSocket mail = new ServerSocket(0, 8, loopback);
    private final DatagramSocket dns = new DatagramSocket(0, loopback);
    private final HttpServer registry = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    private final ExampleSites sites;

    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    public ExampleServices(ExampleSites sites, Instant now) throws IOException, GeneralSecurityException {
        this.sites = sites;
        SSLContext tls = sites.contextFor("mail.demo.localhost", 48);
        repeat(1, () -> greet(tls));
        repeat(1, this::answerQuestion);
        registry.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = Json.MAPPER.writeValueAsBytes(
                        exchange.getRequestURI().getPath().equals("/")
                                ? Map.of("services", List.of(List.of(List.of("test"), List.of(bootstrap()))))
                                : Map.of(
                                        "events",
                                        List.of(Map.of(
                                                "eventAction",
                                                "expiration",
                                                "eventDate",
                                                now.plus(Duration.ofDays(24)).toString()))));
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        registry.start();
    }

    public String bootstrap() {
        return "http://localhost:" + registry.getAddress().getPort() + "/";
    }

    /** The keys of a monitor of each kind, and of a web monitor whose rule warns. */
    public List<Map<String, String>> monitors() {
        String shop = WebUrl.parse(sites.url(ExampleSites.ALL.get(0))).authority();
        return List.of(
                Map.of(
                        "name",
                        "Shop's offers",
                        "url",
                        "https://" + shop + "/offers",
                        "contains",
                        "Free delivery",
                        "on_rule_failure",
                        "warn",
                        "confirm_after",
                        "1"),
                Map.of("name", "Backup job", "type", "heartbeat", "period", JOB_EVERY_SECONDS + "s"),
                Map.of("name", "Shop's domain", "url", "domain:" + DOMAIN),
                Map.of("name", "Mail server", "url", "smtp://mail.demo.localhost:" + mail.getLocalPort()),
                Map.of(
                        "name",
                        "Mail routing",
                        "url",
                        "dns://localhost:" + dns.getLocalPort() + "/" + DOMAIN + "?type=MX"),
                Map.of("name", "Shop's TLS port", "url", "tls://" + shop),
                Map.of("name", "Shop's TCP port", "url", "tcp://" + shop),
                Map.of("name", "This machine", "url", "ping://localhost"));
    }

    /** Begins a job that takes a few seconds and signals its start and its end. */
    public void runJob(String pingUrl) {
        InstanceClient client = new InstanceClient(List.of(), Duration.ofSeconds(10), Duration.ofSeconds(10));
        repeat(JOB_EVERY_SECONDS * 1000L, () -> {
            client.get(URI.create(pingUrl + "/start"), 1);
            Thread.sleep(ThreadLocalRandom.current().nextInt(1500, 4000));
            client.get(URI.create(pingUrl), 1);
        });
    }

    @Override
    public void close() {
        threads.shutdownNow();
        registry.stop(0);
        dns.close();
        try {
            mail.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void repeat(long restMillis, Task step) {
        Runnable once = () -> {
            try {
                step.run();
            } catch (IOException peerLeft) {
                // The next round starts afresh.
            } catch (InterruptedException stopping) {
                Thread.currentThread().interrupt();
            }
        };
        var unused = threads.scheduleWithFixedDelay(once, 0, restMillis, TimeUnit.MILLISECONDS);
    }

    private void greet(SSLContext tls) throws IOException {
        try (Socket plain = mail.accept()) {
            plain.setSoTimeout(5000);
            BufferedReader in = new BufferedReader(new InputStreamReader(plain.getInputStream(), US_ASCII));
            for (String line :
                    List.of("220 mail.demo.localhost ESMTP\r\n", "250-mail.demo.localhost\r\n250 STARTTLS\r\n")) {
                plain.getOutputStream().write(line.getBytes(US_ASCII));
                in.readLine();
            }
            plain.getOutputStream().write("220 Go ahead\r\n".getBytes(US_ASCII));
            try (Socket secure = tls.getSocketFactory().createSocket(plain, null, true)) {
                new BufferedReader(new InputStreamReader(secure.getInputStream(), US_ASCII)).readLine();
                secure.getOutputStream().write("221 Bye\r\n".getBytes(US_ASCII));
            }
        }
    }

    private void answerQuestion() throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
        dns.receive(packet);
        org.xbill.DNS.Message message = new org.xbill.DNS.Message(packet.getData());
        message.getHeader().setFlag(Flags.QR);
        message.addRecord(
                new MXRecord(
                        message.getQuestion().getName(), DClass.IN, 300, 10, Name.fromString("mail." + DOMAIN + ".")),
                Section.ANSWER);
        packet.setData(message.toWire());
        dns.send(packet);
    }
}
