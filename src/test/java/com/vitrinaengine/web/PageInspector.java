package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.args.AxeRunOptions;
import com.deque.html.axecore.results.Results;
import com.deque.html.axecore.selenium.AxeBuilder;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;

/** Finds what would make the page that the browser shows hard to read or to use. */
record PageInspector(Browser browser) {
    private static final String LAYOUT_FAULTS = Assets.text("web/layout-faults.js");

    /**
     * Stops refreshes, which would replace the elements that are being measured, opens the folds and waits for the images.
     * The menus cover the page and are the same everywhere, so only one page opens them.
     */
    private static final String FREEZE_AND_UNFOLD = """
            for (const name of ['htmx:beforeRequest', 'htmx:beforeSwap']) {
              document.addEventListener(name, (event) => event.preventDefault());
            }
            const folds = location.pathname === '/account' ? 'details' : 'details:not(.menu)';
            document.querySelectorAll(folds).forEach((it) => { it.open = true; });
            const images = [...document.images];
            images.forEach((it) => { it.loading = 'eager'; });
            return Promise.allSettled(images.map((it) => it.decode())).then(() => null);""";

    /**
     * Measures the layout on a phone, a tablet and a desktop, without loading the page again. axe is slow, so it runs once: with
     * all its rules on a light desktop, or with those on colour on a dark phone.
     */
    List<String> faults(boolean dark) {
        browser.run(FREEZE_AND_UNFOLD);
        browser.useDarkColours(dark);
        List<String> faults = new ArrayList<>();
        List<Integer> widths = List.of(Browser.PHONE_WIDTH, Browser.TABLET_WIDTH, Browser.DESKTOP_WIDTH);
        for (int width : dark ? Lists.reverse(widths) : widths) {
            browser.resize(width);
            ((List<?>) browser.run(LAYOUT_FAULTS)).forEach(it -> faults.add(it + " at " + width + " px"));
        }
        faults.addAll(seriousFindingsOfAxe(dark));
        browser.consoleErrors().forEach(it -> faults.add("console: " + it));
        return faults;
    }

    private List<String> seriousFindingsOfAxe(boolean coloursOnly) {
        // Describing every element that passes takes longer than the rules do.
        AxeRunOptions options = new AxeRunOptions();
        options.setResultTypes(List.of("violations"));
        AxeBuilder axe =
                new AxeBuilder().setLegacyMode(true).disableIframeTesting().withOptions(options);
        Results results = (coloursOnly ? axe.withOnlyRules(List.of("color-contrast", "link-in-text-block")) : axe)
                .analyze(browser.driver());
        assertThat(results.getPasses()).as("the rules that axe applied").isNotEmpty();
        return results.getViolations().stream()
                .filter(rule -> List.of("serious", "critical").contains(rule.getImpact()))
                .map(rule -> rule.getId() + ": " + rule.getNodes().get(0).getHtml())
                .toList();
    }
}
