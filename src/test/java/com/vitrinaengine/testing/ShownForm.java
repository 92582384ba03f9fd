package com.vitrinaengine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;

/** A page with a form, which is sent as a browser would send it. */
public record ShownForm(Person person, int status, Document page) {
    public static ShownForm at(Person person, String path) {
        return of(person, person.get(path));
    }

    /**
     * Sends the page's first form with some fields changed, and follows its redirect.
     *
     * @param changes alternating names and values
     */
    public ShownForm send(String... changes) {
        FormElement form = page.select("main form[method=post]").forms().get(0);
        Map<String, String> fields = new LinkedHashMap<>();
        form.formData().forEach(it -> fields.put(it.key(), it.value()));
        for (int i = 0; i < changes.length; i += 2) {
            assertThat(form.select("[name]").eachAttr("name")).contains(changes[i]);
            fields.put(changes[i], changes[i + 1]);
        }
        Client.Answer answer = person.client().form(form.attr("action"), fields, "Cookie", person.cookie());
        return answer.status() == 303 ? at(person, answer.header("Location")) : of(person, answer);
    }

    /** What the page says that the last form did. */
    public String answer() {
        assertThat(status).as(page.select(".text-error, [role=alert]").text()).isEqualTo(200);
        return page.select("[data-flash]").text();
    }

    /** The error that is shown at a field. */
    public String errorAt(String field) {
        return page.select("#about-" + field + ".text-error").text();
    }

    private static ShownForm of(Person person, Client.Answer answer) {
        return new ShownForm(person, answer.status(), Jsoup.parse(answer.body()));
    }
}
