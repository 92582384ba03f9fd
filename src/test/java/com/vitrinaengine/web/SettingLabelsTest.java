package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.vitrinaengine.alerting.catalog.ChannelSpec;
import com.vitrinaengine.alerting.catalog.Routing;
import com.vitrinaengine.alerting.channels.types.ChannelTypes;
import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.core.InvalidInput;
import com.vitrinaengine.core.MessageCatalog;
import com.vitrinaengine.core.Phrase;
import com.vitrinaengine.maintenance.Window;
import com.vitrinaengine.monitors.spec.MonitorKey;
import com.vitrinaengine.monitors.spec.MonitorSpec;
import com.vitrinaengine.reports.ReportSchedule;
import com.vitrinaengine.statuspage.StatusPage;
import com.vitrinaengine.testing.Client;
import com.vitrinaengine.testing.Person;
import com.vitrinaengine.testing.ShownForm;
import com.vitrinaengine.testing.Site;
import com.vitrinaengine.text.PageWording;
import com.vitrinaengine.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A page names a setting by its label. The API, the commands and faults in a file name it by its key. */
class SettingLabelsTest {
    /** These are about a config file, or about what Discord's own URL holds. */
    private static final Set<String> RIGHT_WITH_KEYS = Set.of(
            "window-config-file-f3c3f7",
            "Give this monitor the key expires_on in the config file.",
            "forum-channel-needs-1db38d",
            "The URL of a channel's webhook. Add ?thread_id=… for a thread.");

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    static List<String> languages() {
        return Words.languages();
    }

    @ParameterizedTest
    @MethodSource("languages")
    void noMessageShowsAKeyOnAPage(String language) {
        String keys = Streams.concat(
                        Stream.of(
                                MonitorSpec.KEYS,
                                Window.KIND.keys(),
                                StatusPage.KIND.keys(),
                                ReportSchedule.KIND.keys(),
                                Routing.EVENTS),
                        ChannelTypes.ALL.stream().map(ChannelSpec::keys))
                .flatMap(List::stream)
                // A key that is an ordinary word cannot be told from that word.
                .filter(key -> key.matches(".*[_.].*|starttls"))
                .map(Pattern::quote)
                .collect(Collectors.joining("|"));
        Pattern key = Pattern.compile("\\b(" + keys + ")\\b|\\b(to|à) (true|false)\\b|\\btype: [a-z]+\\b");

        Map<String, String> onPages =
                Maps.toMap(messages(), code -> Words.in(language, () -> onPage(Phrase.verbatim(code))));

        assertThat(onPages).hasSizeGreaterThan(1500);
        assertThat(Maps.filterValues(onPages, text -> key.matcher(text).find()).keySet())
                .as("messages that need a wording for pages")
                .containsExactlyInAnyOrderElementsOf(RIGHT_WITH_KEYS);
    }

    @Test
    void everyWordingForPagesBelongsToAMessage() {
        Set<String> ids = MessageCatalog.ENGLISH.patterns().keySet();

        assertThat(ids.stream().filter(id -> id.matches(".*\\.(page|field)")))
                .isNotEmpty()
                .allSatisfy(id -> assertThat(ids).contains(id.substring(0, id.lastIndexOf('.'))));
    }

    @ParameterizedTest
    @MethodSource("languages")
    void everySettingThatIsMentionedHasAFieldWithThatLabel(String language) {
        Person admin = Person.administrator(fixture.start());
        List<Document> forms = Stream.concat(
                        Stream.of("http", "smtp", "domain", "heartbeat").map(type -> "/monitors/new?type=" + type),
                        ChannelTypes.ALL.stream().map(type -> "/channels/new?type=" + type.code()))
                .map(path -> Jsoup.parse(admin.get(path + "&lang=" + language).body()))
                .toList();
        String monitorKeys = MonitorKey.ALL.stream()
                .map(MonitorKey::key)
                .filter(key -> !key.matches("type|paused"))
                .collect(Collectors.joining(", "));

        List<PageWording.Part> mentions = Words.in(
                language,
                () -> Stream.concat(
                                messages().stream().map(Phrase::verbatim),
                                Stream.of(new Phrase("some-stored-settings-70141f", List.of(monitorKeys))))
                        .flatMap(phrase -> SettingLabels.WORDING.parts(phrase).stream())
                        .filter(part -> part.key() != null)
                        .toList());

        assertThat(mentions)
                .hasSizeGreaterThan(20)
                .allSatisfy(mention -> assertThat(forms.stream()
                                .map(form -> form.getElementById("field-" + SettingLabels.field(mention.key())))
                                .filter(Objects::nonNull)
                                .map(control -> control.closest(".field"))
                                .map(Element::text))
                        .as(mention.key())
                        .anyMatch(text -> text.contains(mention.text())));
    }

    @Test
    void aStoredResultLinksToTheLabelOnItsPageAndKeepsTheKeyInTheApi() {
        Person admin = Person.administrator(fixture.start());
        Site site = fixture.site();
        site.reply = Site.body(200, "WELCOME");
        String monitor = fixture.monitor(site.url(), "contains", "welcome", "confirm_after", 1);
        fixture.minutes(1);

        Document page = Jsoup.parse(admin.get(monitor).body());

        assertThat(page.select("a[href=" + monitor + "/settings#field-ignore_case]")
                        .text())
                .isEqualTo("Match these texts in any letter case");
        assertThat(Stream.of(monitor, "/", "/incidents")
                        .map(path -> admin.get(path).body()))
                .noneMatch(body -> body.contains("ignore_case would"));
        assertThat(fixture.client.get(monitor).body()).contains("which ignore_case would accept");
    }

    @Test
    void aFormSaysToFillAFieldInWhereTheApiNamesItsKey() {
        Person admin = Person.administrator(fixture.start());

        ShownForm form = ShownForm.at(admin, "/channels/new?type=pagerduty").send();
        Client.Answer api = fixture.client.post("/channels", "name", "Pager", "type", "pagerduty");

        assertThat(form.errorAt("routing_key")).isEqualTo("Fill in this field.");
        assertThat(api.text("/detail"))
                .isEqualTo("routing_key: A channel of the type pagerduty needs \"routing_key\".");
    }

    @Test
    void anErrorLinksToTheOtherFieldThatItMentions() {
        ShownForm form = ShownForm.at(Person.administrator(fixture.start()), "/channels/new?type=email")
                .send("to", "a@site.test", "from", "a@site.test", "host", "mail.site.test:25");

        assertThat(form.page().select("#about-host a[href=#field-port]").text()).isEqualTo("Port");
    }

    @Test
    void aFaultAtALineOfAFileKeepsItsKeys() {
        InvalidInput fault = InvalidInput.about("slow_after", "Reminders and escalation need the event monitor.down.");

        assertThat(onPage(fault.located()))
                .isEqualTo("Slow after: Reminders and escalation need the event “Monitor is down”.");
        assertThat(onPage(fault.atLine(3).located()))
                .isEqualTo("line 3: slow_after: Reminders and escalation need the event monitor.down.");
    }

    @Test
    void whatASiteOrAUserWroteIsNeverTakenForAMention() {
        Phrase message = new Phrase("does-offer-turn-20d272", List.of("[[verify_tls]] {0}"));

        assertThat(onPage(message)).startsWith("[[verify_tls]] {0} does not offer TLS.");
    }

    /** The key of every message. French lists them all, where English lists only those that have ids. */
    private static List<String> messages() {
        return MessageCatalog.read("fr").patterns().keySet().stream()
                .filter(code -> !code.matches(".*\\.(page|field)"))
                .toList();
    }

    private static String onPage(Phrase phrase) {
        return SettingLabels.WORDING.parts(phrase).stream()
                .map(PageWording.Part::text)
                .collect(Collectors.joining());
    }
}
