package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.text.Units;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** The latency chart on a phone. */
class ChartBrowserTest {
    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    private String monitor;

    @BeforeEach
    void addAMonitor() {
        browser.setUp(fixture.start());
        monitor = fixture.monitor(fixture.secureSite().url());
        fixture.minutes(3);
        browser.resize(Browser.PHONE_WIDTH);
    }

    @Test
    void aBarsValuesHideNoPartOfThePlot() {
        browser.open(monitor);
        browser.find("#plot").sendKeys(Keys.END);

        browser.shows("First byte");
        assertThat(edge("#tip", "height")).isPositive();
        assertThat(edge("#tip", "bottom")).isLessThanOrEqualTo(edge("#plot", "top"));
        assertThat(edge("#tip", "right")).isLessThan(Browser.PHONE_WIDTH);
    }

    @Test
    void aBarsValuesHideNeitherTheLegendNorTheRanges() {
        browser.open(monitor + "?lang=fr");
        browser.find("#plot").sendKeys(Keys.END);

        assertThat(browser.find("#tip").isDisplayed()).isTrue();
        assertThat(browser.find(".chart-legend").isDisplayed()).isTrue();
        assertThat(edge("#tip", "bottom")).isLessThan(edge(".chart-legend", "top"));
        assertThat(edge("#tip", "top")).isGreaterThanOrEqualTo(edge(".chart", "top"));
    }

    @Test
    void zoomingInAndOutLeavesTheChartWhereItWasOnTheScreen() {
        browser.open(monitor);
        browser.run("document.getElementById('plot').scrollIntoView({ block: 'center' })");
        double top = edge("#plot", "top");
        assertThat(edge("body", "top")).as("the page is scrolled").isLessThan(-100);

        browser.find("#plot").sendKeys(Keys.END, Keys.ENTER);
        browser.shows("Zoomed in");
        assertThat(edge("#plot", "top")).isCloseTo(top, within(2.0));

        browser.press("24 h");
        browser.shows("Drag across the chart");
        assertThat(edge("#plot", "top")).isCloseTo(top, within(2.0));
    }

    @Test
    void aDaysBarIsLabelledWithItsOwnDayWestOfUtc() {
        String today = Units.day(LocalDate.ofInstant(fixture.time.now(), ZoneOffset.UTC));
        browser.useTimeZone("America/Los_Angeles");
        browser.open(monitor + "?range=30d");
        browser.find("#plot").sendKeys(Keys.END);

        browser.shows(today + " (UTC)");
        assertThat(browser.run("return document.querySelector('.chart-times > :last-child').textContent"))
                .isEqualTo(today);
    }

    private double edge(String selector, String side) {
        return ((Number) browser.run(
                        "return document.querySelector(arguments[0]).getBoundingClientRect()[arguments[1]]",
                        selector,
                        side))
                .doubleValue();
    }
}
