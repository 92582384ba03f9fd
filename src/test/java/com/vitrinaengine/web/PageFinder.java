package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.vitrinaengine.app.DemoFixture;
import com.vitrinaengine.testing.Client;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;

/** Follows links to one page of each route, and to one of each variant where a route's pages differ much. */
final class PageFinder {
    private static final Pattern PARAMETER_OF_A_VARIANT = Pattern.compile("\\b(type|group|format)=\\w+");
    private static final Pattern PARAMETER_OF_A_ROUTE = Pattern.compile("\\{\\w+}|<\\w+>");

    private final DemoFixture fixture;
    private final List<String> routes;
    private final Set<String> unreached;

    PageFinder(DemoFixture fixture) {
        this.fixture = fixture;
        // A route with fewer parameters comes first, so that /monitors/new is not taken for /monitors/{id}.
        routes = fixture.demo.server.routes().stream()
                .filter(it -> it.startsWith("GET "))
                .map(it -> it.substring("GET ".length()))
                .sorted(Comparator.comparing(
                        it -> PARAMETER_OF_A_ROUTE.matcher(it).results().count()))
                .toList();
        unreached = new TreeSet<>(routes);
    }

    /** The paths of the pages found. Fails on a link that leads nowhere. */
    Set<String> pagesFrom(List<String> starts) {
        Set<String> pages = new TreeSet<>();
        Set<String> variants = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(starts);
        while (!open.isEmpty()) {
            String link = open.remove();
            String path = link.replaceFirst("\\?.*", "");
            String route = routeOf(path).orElseThrow(() -> new AssertionError("No route leads to " + link));
            if (!variants.add(route + variantOf(route, path) + matches(PARAMETER_OF_A_VARIANT, link))) {
                continue;
            }
            Client.Answer answer = fixture.admin.get(link);
            boolean isPage = String.valueOf(answer.header("Content-Type")).startsWith("text/html");
            assertThat(answer.status()).as(link).isIn(200, 302, 303, 401);
            if (isPage) {
                pages.add(link);
                unreached.remove(route);
                Jsoup.parse(answer.body()).select("a[href]").stream()
                        .map(it ->
                                it.attr("href").replace(fixture.api.base(), "").replaceFirst("#.*", ""))
                        .filter(it -> it.startsWith("/") && !it.equals(fixture.deletedMonitor))
                        .map(it -> it.replaceFirst("\\blang=\\w+", ""))
                        .forEach(open::add);
            }
        }
        return pages;
    }

    /** The routes for GET at which no page has been found. */
    Set<String> unreachedRoutes() {
        return unreached;
    }

    private Optional<String> routeOf(String path) {
        return routes.stream()
                .filter(route ->
                        path.matches(route.replaceAll("\\{\\w+}", "[^/]+").replaceAll("<\\w+>", ".+")))
                .findFirst();
    }

    private String variantOf(String route, String path) {
        if (route.equals("/monitors/{id}")) {
            Client.Answer monitor = fixture.api.get(path);
            boolean hasLongName = monitor.text("/name").length() > 40;
            return monitor.text("/type")
                    + monitor.text("/state")
                    + hasLongName
                    + monitor.json().path("warnings").size();
        }
        // All pages of a status page share two routes. They differ in the words of their paths, but not in the ids.
        return route.startsWith("/status/") ? path.replaceAll("/(history|incidents)/.*", "/$1/") : "";
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group).toList();
    }
}
