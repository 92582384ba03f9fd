package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.testing.ManualTime;
import com.vitrinaengine.testing.Site;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that each of the inspector's detectors can fail, on pages that are broken on purpose. */
class PageInspectorBrowserTest {
    private static final String PAGE = """
            <!doctype html><html lang="en"><title>Test</title><link rel="icon" href="data:,">
            <style>@media (prefers-color-scheme: dark) { html { background: #000; color: #fff; } }</style>
            <main><h1>Test</h1>%s</main>""";

    @RegisterExtension
    final Browser browser = new Browser();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sideways scroll | <p style="width: 400px">Wide</p>
            sideways scroll | <div tabindex="0" style="overflow-x: auto"><p style="width: 400px">Wide</p></div>
            sideways scroll | <details><summary>More</summary><p style="width: 400px">Wide</p></details>
            broken word     | <p style="width: 25px; overflow-wrap: anywhere">Today</p>
            cut off         | <p style="width: 25px; overflow: hidden">Today</p>
            cut off         | <p style="width: 25px; overflow: hidden; text-overflow: ellipsis">Today</p>
            cut off         | <p style="width: 60px; height: 20px; overflow: hidden">Today and tomorrow</p>
            cut off         | <button style="width: 50px; white-space: nowrap">Enregistrer tout</button>
            cut off         | <select aria-label="Order" style="width: 80px"><option>Les plus lents en premier</select>
            cut off         | <input aria-label="Tag" style="width: 50px" placeholder="Toutes les balises">
            no size         | <svg width="200" height="0"></svg>
            no size         | <p role="img" aria-label="Days" style="height: 20px"><i style="flex: 1"></i></p>
            no label        | <input placeholder="Name">
            button-name     | <button style="width: 40px; height: 40px"></button>
            hides a method  | <form><input type="hidden" name="submit"></form>
            color-contrast  | <p style="color: #bbb">Pale</p>
            console         | <script>missing()</script>
            """)
    void aFaultIsFound(String kind, String html) {
        assertThat(faultsOf(html, false)).isNotEmpty().allMatch(it -> it.startsWith(kind + ": "));
    }

    @Test
    void tooLittleContrastIsFoundInTheDark() {
        assertThat(faultsOf("<p style='color: #444'>Dim</p>", true))
                .singleElement()
                .asString()
                .startsWith("color-contrast: ");
    }

    @Test
    void aUrlMayBreakAndANameMayEndInAnEllipsis() {
        assertThat(faultsOf("""
                        <p style="width: 60px; overflow-wrap: anywhere">https://shop.site.test/basket</p>
                        <p style="width: 60px; overflow: hidden; text-overflow: ellipsis"><a href="/">Boulangerie</a></p>""", false)).isEmpty();
    }

    private List<String> faultsOf(String html, boolean dark) {
        try (Site site = new Site(new ManualTime())) {
            site.reply = Site.body(200, PAGE.formatted(html), "Content-Type: text/html");
            browser.useServer("http://127.0.0.1:" + site.port());
            browser.open("/");
            return new PageInspector(browser).faults(dark);
        }
    }
}
