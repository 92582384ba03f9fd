package com.vitrinaengine.web.bot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.api.Clients;
import com.vitrinaengine.api.Problem;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.InstanceProfile;
import com.vitrinaengine.optout.OptOuts;
import com.vitrinaengine.optout.PublicRequests;
import com.vitrinaengine.text.Units;
import com.vitrinaengine.text.Words;
import com.vitrinaengine.web.Assets;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.Pages;
import com.vitrinaengine.web.instance.OptOutPages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** /bot: what a site owner who found our User-Agent needs, and the form to make us stop. */
public record BotPage(
        Identity identity,
        InstanceProfile profile,
        PublicRequests publicRequests,
        @Nullable String rdnsSuffix,
        Clients clients) {

    /** How each proxy asks {@code vitrina gate}. */
    public static final Map<String, String> RECIPES = ImmutableMap.of(
            "nginx",
            Assets.text("gate/nginx.conf"),
            "Caddy",
            Assets.text("gate/Caddyfile"),
            "Traefik",
            Assets.text("gate/traefik.yaml"));

    /**
     * @param throttled whether the form was refused for too many requests
     * @param filed the scope of the request that has just been filed
     */
    public record BotView(
            Identity identity,
            @Nullable String contact,
            @Nullable String rdnsSuffix,
            Duration delay,
            Form form,
            boolean throttled,
            @Nullable OptOutScope filed) {
        public String host() {
            return identity.publicUrl().authority();
        }

        public String delayInWords() {
            return delay.toHours() > 1 && delay.equals(Duration.ofHours(delay.toHours()))
                    ? Words.t("{0} hours", delay.toHours())
                    : Units.setting(delay);
        }
    }

    public void register(RoutesConfig routes) {
        routes.get("/bot", context -> show(context, Form.of(Map.of("scope", "url")), false));
        routes.post("/bot", this::submit);
        routes.get("/bot/gate", context -> Pages.render(context, "bot/gate", view(Form.EMPTY, false, null)));
    }

    private void submit(Context context) {
        Form form = Form.read(context);
        try {
            Pages.submit(context, form, () -> file(context, form), invalid -> show(context, invalid, false));
        } catch (Throttle.Exceeded e) {
            context.status(Problem.of(e, context).status());
            show(context, form, true);
        }
    }

    /** Files a request to stop the checks, and returns the path to redirect to. */
    private String file(Context context, Form form) {
        OptOutScope scope = OptOutPages.scope(form);
        String note = form.parseIfGiven("note", OptOuts::parseNote);
        publicRequests.file(scope, note, form.parseIfGiven("contact", Accounts::parseEmail), clients.of(context));
        return "/bot?lang=" + Words.language() + "&filed=" + URLEncoder.encode(scope.toString(), UTF_8) + "#request";
    }

    private void show(Context context, Form form, boolean throttled) {
        String filed = Strings.emptyToNull(context.queryParam("filed"));
        Pages.render(context, "bot/bot", view(form, throttled, filed == null ? null : OptOutScope.parse(filed)));
    }

    private BotView view(Form form, boolean throttled, @Nullable OptOutScope filed) {
        return new BotView(
                identity, profile.contact().orElse(null), rdnsSuffix, publicRequests.delay(), form, throttled, filed);
    }
}
