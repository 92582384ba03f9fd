package com.vitrinaengine.web;

import com.vitrinaengine.accounts.People;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.accounts.Sessions;
import java.time.Duration;
import java.util.List;

/** One's own password and sessions. */
public record AccountPages(People people, EntryPages entry) {
    public record View(Visit visit, Form form, List<Sessions.Session> sessions) {}

    void register(Gate gate) {
        gate.get("/account", Role.VIEWER, visit -> show(visit, visit.form()));
        gate.post(
                "/account/password",
                Role.VIEWER,
                visit -> visit.submit(
                        () -> {
                            entry.enter(
                                    visit.context(),
                                    people.accounts()
                                            .changePassword(
                                                    visit.actor(),
                                                    visit.form().value("password"),
                                                    visit.form().value("new_password"),
                                                    entry.browser(visit.context())));
                            return "/account?changed=1";
                        },
                        form -> show(visit, form)));
        gate.post(
                "/account/sessions/{id}/revoke",
                Role.VIEWER,
                visit -> people.sessions().revoke(visit.actor(), visit.id()),
                "/account");
        gate.post(
                "/logout",
                Role.VIEWER,
                visit -> {
                    people.sessions().end(visit.session());
                    entry.setCookie(visit.context(), Gate.COOKIE, "", Duration.ZERO);
                },
                "/login");
    }

    private void show(Visit visit, Form form) {
        visit.render("account", new View(visit, form, people.sessions().of(visit.actor(), visit.session())));
    }
}
