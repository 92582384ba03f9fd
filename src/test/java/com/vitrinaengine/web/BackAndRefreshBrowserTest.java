package com.vitrinaengine.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.vitrinaengine.app.ServerFixture;
import com.vitrinaengine.testing.Person;
import java.util.Comparator;
import java.util.List;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sends each form that links lead to in Chromium, refreshes the answer, goes back and sends the form again. */
class BackAndRefreshBrowserTest {
    private static final String REPEAT = "had been sent already";

    /** Finds the form that was marked, or else the first with this action, and fills in what it needs. */
    private static final String FILL_IN = """
            const [action, typed, button] = arguments;
            const form = [...document.forms].find((it) => it.method === 'post' && it.getAttribute('action') === action);
            if (!form) return false;
            for (const it of form.elements) if (it.required && !it.value) it.value = typed[it.name] ?? 'typed';
            if (form.id === 'selection') document.querySelector('[data-groups]:not(:checked)')?.click();
            window.pressed = [...form.querySelectorAll('button:not([type=button])')][button];
            return Boolean(window.pressed);
            """;

    /** What a person sees in the form's fields, with a picker's chips in place of its hidden text. */
    private static final String SHOWN = """
            return [...pressed.form.elements].filter((it) => it.name && it.type !== 'hidden' && it.tagName !== 'BUTTON')
              .map((it) => it.name + '=' + (it.closest('.picker')
                ? [...it.closest('.picker').querySelectorAll('.chip > span')].map((chip) => chip.textContent)
                : ['checkbox', 'radio'].includes(it.type) ? it.checked : it.value));
            """;

    @RegisterExtension
    final ServerFixture fixture = new ServerFixture();

    @RegisterExtension
    final Browser browser = new Browser();

    private List<FormElement> forms;

    @BeforeEach
    void findForms() {
        browser.setUp(fixture.start());
        FormWalk.addOneOfEach(fixture);
        fixture.client.api("DELETE", fixture.monitor("deleted.site.test"), null);
        String session =
                browser.driver().manage().getCookieNamed(PageRouter.COOKIE).getValue();
        forms = FormWalk.forms(new Person(fixture.client, PageRouter.COOKIE + "=" + session)).stream()
                // These need a file or a password, end the session, or lead into another workspace.
                .filter(form -> !form.attr("action").matches("/logout|/account/.*|/import|.*/logo|/workspaces"))
                // What is removed has no more forms.
                .sorted(Comparator.comparing(
                                (FormElement form) -> form.attr("action").matches(".*/(delete|remove|revoke|erase)"))
                        .thenComparing(form -> -form.attr("action").length()))
                .toList();
    }

    @Test
    void aRefreshDoesNothingAndAfterBackAFormEitherActsOrSaysWhyNot() {
        int sent = 0;
        for (FormElement form : forms) {
            for (int button = 0;
                    button < form.select("button:not([type=button])").size();
                    button++) {
                browser.open(form.baseUri());
                if (fillIn(form, button) && !send().isEmpty()) {
                    sent++;
                    refreshAndSendAgain(form, button);
                }
            }
        }

        assertThat(sent).isGreaterThan(30);
    }

    private void refreshAndSendAgain(FormElement form, int button) {
        String which = form.attr("action") + ", button " + button;
        String once = FormWalk.changesSoFar(fixture.client);
        browser.driver().navigate().refresh();
        assertThat(FormWalk.changesSoFar(fixture.client)).as(which).isEqualTo(once);

        browser.driver().navigate().back();
        if (fillIn(form, button)) {
            String answer = send();
            assertThat(answer).as(which).isNotEmpty();
            if (answer.contains(REPEAT)) {
                assertThat(FormWalk.changesSoFar(fixture.client)).as(which).isEqualTo(once);
            }
        }
    }

    @Test
    void afterBackAFormThatEditsSavesExactlyWhatItShows() {
        int edited = 0;
        for (FormElement form : forms) {
            String field = form.select("input[name=name], input[name=title], input[name=contact]")
                    .attr("name");
            if (field.isEmpty()
                    || form.select("[name=shown]").isEmpty()
                    || !form.baseUri().equals(form.attr("action"))) {
                continue;
            }
            browser.open(form.baseUri());
            assertThat(fillIn(form, 0)).isTrue();
            Object original = browser.run("return pressed.form.elements[arguments[0]].value", field);
            setField(field, "other@site.test");
            send();
            browser.driver().navigate().back();
            assertThat(fillIn(form, 0)).isTrue();
            setField(field, original);
            Object shown = browser.run(SHOWN);

            assertThat(send()).as(form.attr("action")).isNotEmpty().doesNotContain(REPEAT);

            browser.open(form.baseUri());
            assertThat(fillIn(form, 0)).isTrue();
            assertThat(browser.run(SHOWN)).as(form.attr("action")).isEqualTo(shown);
            edited++;
        }

        assertThat(edited).isGreaterThan(5);
    }

    private void setField(String name, Object value) {
        browser.run("pressed.form.elements[arguments[0]].value = arguments[1]", name, value);
    }

    /** Returns false if the page no longer has the form. */
    private boolean fillIn(FormElement form, int button) {
        return (Boolean) browser.run(FILL_IN, form.attr("action"), FormWalk.TYPED, button);
    }

    /** Presses the button, and returns what the next page says of it. That is empty if the browser refuses the fields. */
    private String send() {
        if (!(Boolean) browser.run("return pressed.form.checkValidity()")) {
            return "";
        }
        browser.run("setTimeout(() => pressed.click())");
        await().ignoreExceptions()
                .until(() -> (Boolean) browser.run("return !window.pressed && document.readyState === 'complete'"));
        return (String) browser.run("""
                const said = document.querySelectorAll('[data-flash], main [role=alert]:not([hidden]), .field:has([aria-invalid]), body:not(:has(nav)) main');
                return [...said].map((it) => it.innerText).join(' ');
                """);
    }
}
