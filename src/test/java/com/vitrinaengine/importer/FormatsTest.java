package com.vitrinaengine.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.MoreFiles;
import com.vitrinaengine.app.ServerFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every secret in the samples has the word SECRET in it. */
class FormatsTest {
    static final Path SAMPLES = Path.of("src/test/resources/importer");

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @Test
    void kumasBackupBringsRulesTagsAndChannelsAndNamesWhatItRefuses() throws IOException {
        Path secrets = fixture.directory.resolve("secrets.env");
        ServerFixture.Output output = read(sample("kuma.json"), "--secrets", secrets.toString());

        assertThat(output.out())
                .contains("""
                monitors:
                  - name: Shop
                    url: https://shop.example/
                    interval: 1m
                    timeout: 16s
                    expect_status: 200-299,401
                    not_contains: Fatal
                    verify_tls: false
                    confirm_after: 2
                    tags: ['tier:gold', Client A]
                    channels: [Team]
                  - name: Blog
                    url: https://blog.example/
                    interval: 5m
                    timeout: 45s
                    confirm_after: 1
                    channels: [Mail]
                    paused: true
                """, "token: '${CHANNEL_TEAM_TOKEN}'", "to: oncall@example.com", "security: tls");
        assertThat(output.err())
                .contains(
                        "raised from 20s to 1m",
                        "lowered from 48s to 45s",
                        "Redirects are no longer followed",
                        "Some of its channels",
                        "refused channel \"Genie\"",
                        "telegramSendSilently",
                        "took 40s there, and takes 1m here",
                        "0 kept, 4 changed, 5 refused");
        assertThat(refused(output))
                .containsExactly("Admin", "https://…@old.example/", "Keyed", "Cookie", "Broken headers");
        assertThat(output.out()).contains("url: ping://192.0.2.1", "expect_status: 400-599");
        assertThat(secrets).content().contains("CHANNEL_MAIL_PASSWORD='it'\\''s ${SECRET_3}'\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secrets)))
                .isEqualTo("rw-------");
    }

    @Test
    void kumasDatabaseIsReadWithItsLogAndLeftAsItWas() throws IOException {
        Path file = Files.createDirectory(fixture.directory.resolve("kuma")).resolve("kuma.db");
        try (Handle kuma = Jdbi.open("jdbc:sqlite:" + file + "?journal_mode=WAL")) {
            kuma.createScript(Files.readString(SAMPLES.resolve("kuma.sql"))).executeAsSeparateStatements();
            ServerFixture.Output running = read(file.toString());
            assertThat(running.out())
                    .contains(
                            "interval: 2m",
                            "timeout: 12s500ms",
                            "expect_status: '200'",
                            "contains: Add to cart",
                            "tags: [prod, Client A]",
                            "channels: [Chat]",
                            "paused: true",
                            "slug: client-a",
                            "published: false",
                            "group: Sites");
            assertThat(running.err())
                    .contains("\"Form\": Its method is \"POST\"", "Patch night")
                    .doesNotContain("Redirects");
            // Version 2 has more columns.
            kuma.execute("ALTER TABLE monitor ADD COLUMN bearer_token TEXT");
            kuma.execute(
                    "UPDATE monitor SET method = 'GET', auth_method = 'bearer', bearer_token = 'SECRET-2' WHERE id = 3");
        }
        byte[] before = Files.readAllBytes(file);

        assertThat(read(file.toString()).err()).contains("\"Form\": It needs credentials");
        assertThat(file).hasBinaryContent(before);
        assertThat(MoreFiles.listFiles(file.getParent())).containsExactly(file);
    }

    @Test
    void gatusConditionsBecomeRulesAndOverridesBecomeChannels() {
        ServerFixture.Output output = read(sample("gatus.yaml"));

        assertThat(output.out())
                .contains(
                        """
                  - name: front
                    url: https://shop.example/
                    interval: 1m
                    expect_status: 200,429
                    contains: Only $5
                    not_contains: Fatal
                    confirm_after: 3
                    slow_after: 800ms
                    tags: [shops]
                    channels: [slack shops]
                  - name: front (2)
                    url: https://blog.example/health
                    interval: 5m
                    timeout: 5s
                    expect_status: 200-203,205-399
                    verify_tls: false
                    confirm_after: 3
                """,
                        "url: '${SHOPS_HOOK}'",
                        "username: gatus@agency.example",
                        "days: [mon, thu]",
                        "time_zone: Europe/Paris");
        assertThat(output.err())
                .contains(
                        "now a warning",
                        "counts as slow",
                        "\"[BODY].token\" is not checked",
                        "dns-resolver",
                        "section \"web\"",
                        "channel \"twilio\"");
        assertThat(refused(output)).containsExactly("private", "search", "nightly job");
    }

    @Test
    void aGatusDirectoryIsMerged() throws IOException {
        Files.createDirectories(fixture.directory.resolve("gatus/more"));
        fixture.file("gatus/a.yaml", "endpoints: [{name: a, url: 'https://a.example', alerts: [{type: ntfy}]}]");
        fixture.file(
                "gatus/more/b.yml",
                "alerting: {ntfy: {topic: SECRET}}\nendpoints: [{name: b, url: 'https://b.example'}]");

        assertThat(read(fixture.directory.resolve("gatus/../gatus").toString()).out())
                .containsSubsequence("name: a", "channels: [ntfy]", "name: b", "channels: []");
    }

    @Test
    void blackboxTargetsTakeTheirRulesFromTheExportersFileIfItIsGiven() {
        ServerFixture.Output alone = read(sample("prometheus.yml"));
        ServerFixture.Output both = read(sample("prometheus.yml"), sample("blackbox.yml"));

        assertThat(alone.out())
                .contains(
                        "url: https://shop.example/",
                        "url: http://blog.example:8080/",
                        "tags: [sites, 'env:prod']",
                        "url: ping://192.0.2.1");
        assertThat(alone.err())
                .contains("job \"node\"", "raised from 15s to 1m", "module \"strict\" are in blackbox.yml");
        assertThat(refused(alone)).containsExactly("old.example");
        assertThat(both.out()).contains("""
                    url: https://api.example/health
                    interval: 2m
                    timeout: 3s
                    expect_status: 200,204
                    contains: 'status: ok'
                    not_matches: err(or)?
                    verify_tls: false
                """);
        assertThat(read(fixture.file("targets.yml", "- targets:\n  - a.example\n")
                                .toString())
                        .out())
                .contains("url: http://a.example/");
    }

    @Test
    void uptimeRobotsKeywordTypeSaysWhenItIsDown() {
        ServerFixture.Output output = read(sample("uptimerobot.csv"));

        assertThat(output.out())
                .containsSubsequence(
                        "name: Café, Paris",
                        "name: Shop",
                        " contains: Add to cart",
                        "paused: true",
                        "url: https://blog.example/",
                        "not_contains: Fatal");
        assertThat(output.out()).containsSubsequence("name: Router", "url: ping://");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFName;URL;Interval (min)\r\n\"Shop, Paris\";https://shop.example/?a=1,2;5\r\nBlog;blog.example;\r\n",
                "sep=\t\nURL\tINTERVAL\tname\n\n https://shop.example/?a=1,2 \t300\t Shop, Paris\n\t\t\nblog.example\t\tBlog\u00A0\n",
                "Sites,,,\n\"Exported by \"\"us\"\"\",,,\n,,,\n,Site,Url,Check interval\n,\"Shop, Paris\",\"https://shop.example/?a=1,2\",00:05:00\n,Blog,blog.example",
                "Monitors:\rWebsite|Friendly Name|Interval\rhttps://shop.example/?a=1,2|Shop, Paris|5 min\rblog.example|Blog|\r"
            })
    void aTableAsPeopleSaveItIsTheSameTable(String saved) {
        assertThat(read(fixture.file("saved", saved).toString()).out()).isEqualTo("""
                monitors:
                  - name: Shop, Paris
                    url: https://shop.example/?a=1,2
                    interval: 5m
                  - name: Blog
                    url: https://blog.example/
                    interval: 1m
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Monitors:\n- https://a.example/x,y\n- b.example # the blog\n",
                "\uFEFFOur sites\r\n\r\nURL,,\r\n\"https://a.example/x,y\",,\r\n  B.example\r\nb.example/\r\n# c.example\r\nhttps://me:SECRET@d.example"
            })
    void aListAsPeopleTypeItIsTheSameList(String typed) {
        assertThat(read(fixture.file("typed", typed).toString()).out().lines().filter(line -> line.contains("url:")))
                .containsExactly("    url: https://a.example/x,y", "    url: https://b.example/");
    }

    @Test
    void gatusIsFoundInKubernetesAndHelmFilesAndABadAlertCostsNoMonitor() {
        String gatus = """
                alerting: {slack: {webhook-url: 'https://hooks.example/SECRET'}}
                endpoints:
                  - name: API
                    url: https://api.example/
                    conditions: ["[BODY].db[0].status == UP", "has([BODY].version) == true", "[BODY] == pat(*a*b*)", "[DOMAIN_EXPIRATION] > 720h"]
                    alerts: [{type: slack, enabled: "${ON:false}", failure-threshold: many}, {type: [slack]}]
                  - {name: Zone, url: 192.0.2.53, dns: {query-name: example.com, query-type: A}, conditions: ["[BODY] == 192.0.2.1"]}
                  - {name: Mail, url: "starttls://mail.example:587"}
                """;
        ServerFixture.Output alone = read(fixture.file("alone.yaml", gatus).toString());
        assertThat(alone.out())
                .contains(
                        "$.db[0].status == \"UP\"",
                        "$.version",
                        "matches: (?s)a.*b",
                        "channels: [slack]",
                        "url: domain:api.example",
                        "url: dns://192.0.2.53/example.com?type=A",
                        "expect_records: [192.0.2.1]",
                        "url: smtp://mail.example:587");
        assertThat(alone.err()).contains("on line 6 is a variable", "Some of its channels");

        String manifest =
                "apiVersion: v1\nkind: Service\n---\nkind: ConfigMap\ndata:\n  config.yaml: |\n" + gatus.indent(4);
        ServerFixture.Output wrapped = read(fixture.file("map.yaml", manifest).toString());
        assertThat(wrapped.out()).isEqualTo(alone.out());
        assertThat(wrapped.err()).contains("on line 12 is a variable");
        assertThat(read(fixture.file("values.yaml", "replicas: 1\ngatus:\n  config:\n" + gatus.indent(4))
                                .toString())
                        .out())
                .isEqualTo(alone.out());
    }

    @Test
    void blackboxsOtherProbersBecomeOtherKinds() {
        String jobs = Stream.of("ssh a.example:22", "mail b.example:25", "zone 192.0.2.53", "node https://192.0.2.7/up")
                .map(job ->
                        "  - {job_name: %1$s, metrics_path: /probe, params: {module: [%1$s]}, static_configs: [{targets: ['%2$s']}]}\n"
                                .formatted((Object[]) job.split(" ", -1)))
                .collect(Collectors.joining());
        Path modules = fixture.file("blackbox.yml", """
                modules:
                  ssh: {prober: tcp, tcp: {query_response: [{expect: "^SSH-2.0-"}]}}
                  mail: {prober: tcp, tcp: {query_response: [{expect: "^220"}, {send: "EHLO x"}, {send: STARTTLS}, {starttls: true}]}}
                  zone: {prober: dns, dns: {query_name: example.com, query_type: MX, validate_answer_rrs: {fail_if_matches_regexp: [x]}}}
                  node: {prober: http, http: {headers: {Host: shop.example, Accept: text/html}, fail_if_header_not_matches: [{header: Server, regexp: nginx}]}}
                """);
        ServerFixture.Output output =
                read(fixture.file("prometheus.yml", "scrape_configs:\n" + jobs).toString(), modules.toString());

        assertThat(output.out())
                .containsSubsequence(
                        "url: tcp://a.example:22",
                        "contains: SSH-2.0-",
                        "url: smtp://b.example",
                        "url: dns://192.0.2.53/example.com?type=MX",
                        "url: https://shop.example/up")
                .contains("address: 192.0.2.7", "accept: text/html", "Server: nginx");
        assertThat(output.err()).contains("not checked: validate_answer_rrs");
    }

    @Test
    void healthchecksChecksKeepTheirSchedulesAndTheirUuids() throws IOException {
        Path secrets = fixture.directory.resolve("secrets.env");
        ServerFixture.Output output =
                read(fixture.file("checks.json", """
                {"checks": [
                  {"name": "Backup", "tags": "prod db", "desc": "Ask ops", "grace": 600, "timeout": 3600, "ping_url": "https://hc.example/SECRET-0123456789"},
                  {"name": "Report", "grace": 60, "schedule": "15 5 * * *", "tz": "Europe/Riga", "status": "paused"}]}
                """).toString(), "--secrets", secrets.toString());

        assertThat(output.out())
                .containsSubsequence(
                        "period: 1h",
                        "grace: 10m",
                        "tags: [prod, db]",
                        "note: Ask ops",
                        "ping_token: '${PING_TOKEN_BACKUP}'",
                        "schedule: 15 5 * * *",
                        "Europe/Riga",
                        "paused: true");
        assertThat(output.err()).contains("\"Report\": Its job must call a new URL");
        assertThat(secrets).hasContent("PING_TOKEN_BACKUP='SECRET-0123456789'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-03-01 | 2027-12-25
            01/03/2027 | 25/12/2027
            3/1/27 | 12/25/27
            1.3.2027 | 25.12.2027 00:00
            1 Mar 2027 | "December 25, 2027"
            1er mars 2027 | 25-déc.-27
            46447 | 20271225
            """)
    void domainsComeWithTheirDatesHoweverThoseAreWritten(String first, String second) {
        String table =
                "Domain,Expiry date,Client\nwww.a.example," + first + ",\"Smith, Jones\"\nb.example," + second + ",\n";

        assertThat(read(fixture.file("domains.csv", table).toString()).out())
                .containsSubsequence(
                        "url: domain:a.example",
                        "expires_on: 2027-03-01",
                        "tags: ['Smith, Jones']",
                        "url: domain:b.example",
                        "expires_on: 2027-12-25");
    }

    @Test
    void whatIsAmbiguousIsNamedWithItsLine() {
        assertThat(read(fixture.file("domains.csv", "domain;expires\na.example;1/3/2027\nb.example;2/2/2027")
                                .toString())
                        .err())
                .contains("on line 2: \"1/3/2027\" could have its day or its month first", "1 kept");
        ServerFixture.Output output = read(fixture.file("list", """
                https://a.example/ (staging)
                https://b.example/x\tMy shop
                https://c.example/,https://d.example/
                https://e.example/price list.pdf
                TODO
                """).toString());

        assertThat(output.out())
                .containsSubsequence(
                        "url: https://a.example/\n",
                        "note: staging",
                        "name: My shop",
                        "url: https://c.example/\n",
                        "url: https://d.example/\n")
                .doesNotContain("e.example");
        assertThat(output.err()).contains("line 4: Words follow its URL", "\"TODO\" on line 5: It holds no URL");
    }

    static Stream<Arguments> unusable() {
        return Stream.of(
                Arguments.of("", "is empty"),
                Arguments.of(
                        "apiVersion: v1\nkind: Service\nspec: {endpoints: [{port: web}]}", "not a file of Uptime Kuma"),
                Arguments.of("Shop,Paris\n", "header row"),
                Arguments.of("url,URL/IP\na.example,b.example", "Several columns could be the url"),
                Arguments.of("url,interval\na.example,5", "line 2, the interval 5 could be seconds or minutes"),
                Arguments.of("name,url\na,a.example\n\"b,b.example\nc,c.example", "on line 3 is never closed"),
                Arguments.of("[".repeat(100_000), "nested more than 20"),
                Arguments.of("{\"monitorList\":" + "[".repeat(100_000), "nested more than 20"),
                Arguments.of("{\"monitorList\": [\nSECRET", "not valid JSON, from line 2"),
                Arguments.of("{\"hello\": 1}", "not a file of Uptime Kuma"),
                Arguments.of("modules:\n  a: {prober: http}", "targets are in Prometheus's file"),
                Arguments.of("SQLite format 3\0 and no more", "damaged"),
                Arguments.of(
                        "a: &a [" + "x,".repeat(3000) + "]\nendpoints: [" + "*a,".repeat(3000) + "]",
                        "what its aliases stand for"),
                Arguments.of("PK\3\4", "Save a sheet as CSV"),
                Arguments.of("a.b\n".repeat(250_001), "limit of 250,000"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void unusable(String content, String cause) {
        ServerFixture.Output output =
                fixture.run("import", fixture.file("input", content).toString());

        assertThat(output.err()).contains(cause).doesNotContain("SECRET");
        assertThat(output.out()).isEmpty();
        assertThat(output.code()).isEqualTo(2);
    }

    static String sample(String name) {
        return SAMPLES.resolve(name).toString();
    }

    /** What it prints is always a valid config, and holds no secret. */
    private ServerFixture.Output read(String... arguments) {
        ServerFixture.Output output =
                fixture.run(ObjectArrays.concat(new String[] {"import", "--details"}, arguments, String.class));
        assertThat(output.code()).as(output.err()).isZero();
        assertThat(output.out() + output.err()).doesNotContain("SECRET");
        ServerFixture.Output validation = fixture.run(
                "validate", fixture.file("imported.yaml", output.out()).toString());
        assertThat(validation.code()).as(validation.err()).isZero();
        assertThat(fixture.data).doesNotExist();
        return output;
    }

    private static Stream<String> refused(ServerFixture.Output output) {
        return output.err()
                .lines()
                .filter(line -> line.startsWith("refused monitor"))
                .map(line -> line.replaceFirst(".*?\"(.*?)\".*", "$1"));
    }
}
