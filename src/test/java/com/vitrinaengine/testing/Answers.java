package com.vitrinaengine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;

/** Sends a page's forms and reads their answers, as a browser would. */
public final class Answers {
    private Answers() {}

    /** The page that a response shows, after its redirect if it has one. */
    public static Document page(Person person, Client.Answer answer) {
        return Jsoup.parse((answer.status() == 303 ? person.get(answer.header("Location")) : answer).body());
    }

    /** The text that says what a form did. Fails if the form was refused. */
    public static String flashes(Person person, Client.Answer answer) {
        assertThat(answer.status()).as(Jsoup.parse(answer.body()).text()).isEqualTo(303);
        return page(person, answer).select("[data-flash]").text();
    }

    /** @param changes alternating names and values; a null value leaves the field out, as an unticked box is */
    public static Client.Answer send(Person person, Document page, String selector, String... changes) {
        FormElement form = (FormElement) page.expectFirst(selector);
        Map<String, String> fields = new LinkedHashMap<>();
        form.formData().forEach(field -> fields.put(field.key(), field.value()));
        for (int i = 0; i < changes.length; i += 2) {
            fields.put(changes[i], changes[i + 1]);
        }
        fields.values().removeIf(value -> value == null);
        return person.client().form(form.attr("action"), fields, "Cookie", person.cookie());
    }
}
