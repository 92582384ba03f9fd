package com.vitrinaengine.web.bot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.vitrinaengine.accounts.Accounts;
import com.vitrinaengine.api.Clients;
import com.vitrinaengine.api.Problem;
import com.vitrinaengine.core.Durations;
import com.vitrinaengine.core.Throttle;
import com.vitrinaengine.core.net.OptOutScope;
import com.vitrinaengine.identity.Identity;
import com.vitrinaengine.identity.InstanceProfile;
import com.vitrinaengine.optout.OptOuts;
import com.vitrinaengine.optout.PublicRequests;
import com.vitrinaengine.text.Words;
import com.vitrinaengine.web.Assets;
import com.vitrinaengine.web.Form;
import com.vitrinaengine.web.Pages;
import com.vitrinaengine.web.instance.OptOutPages;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** /bot: what a site owner who found our User-Agent needs, in English or French, and the form to make us stop. */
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
     * @param notice the key of a message about the form as a whole
     * @param filed what has just been asked for
     */
    public record View(
            String language,
            Identity identity,
            @Nullable String contact,
            @Nullable String rdnsSuffix,
            Duration delay,
            Form form,
            @Nullable String notice,
            @Nullable OptOutScope filed) {
        public String text(String key) {
            String text = ResourceBundle.getBundle(
                            "text.bot",
                            Locale.forLanguageTag(language),
                            ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES))
                    .getString(key);
            return text.contains("{")
                    ? text.replace("{host}", identity.publicUrl().authority())
                            .replace("{suffix}", String.valueOf(rdnsSuffix))
                            .replace("{delay}", delayInWords())
                    : text;
        }

        private String delayInWords() {
            return delay.toHours() > 1 && delay.equals(Duration.ofHours(delay.toHours()))
                    ? delay.toHours() + " " + text("hours")
                    : Durations.format(delay);
        }
    }

    public void register(RoutesConfig routes) {
        routes.get(
                "/bot",
                context -> show(
                        context,
                        Form.of(Map.of("scope", "url")),
                        context.queryParam("filed") == null ? null : "form.filed"));
        routes.post("/bot", this::file);
        routes.get("/bot/gate", context -> Pages.render(context, "bot/gate", view(Form.of(Map.of()), null, null)));
    }

    private void file(Context context) {
        Form form = Form.read(context);
        try {
            Pages.submit(
                    context,
                    form,
                    () -> {
                        OptOutScope scope = OptOutPages.scope(form);
                        publicRequests.file(
                                scope,
                                form.parseIfGiven("note", OptOuts::parseNote),
                                form.parseIfGiven("contact", Accounts::parseEmail),
                                clients.of(context));
                        return "/bot?lang=" + Words.language() + "&filed=" + URLEncoder.encode(scope.toString(), UTF_8)
                                + "#request";
                    },
                    again -> show(context, again, null));
        } catch (Throttle.Exceeded e) {
            context.status(Problem.of(e, context).status());
            show(context, form, "form.throttled");
        }
    }

    private void show(Context context, Form form, @Nullable String notice) {
        String filed = Strings.emptyToNull(context.queryParam("filed"));
        Pages.render(context, "bot/bot", view(form, notice, filed == null ? null : OptOutScope.parse(filed)));
    }

    private View view(Form form, @Nullable String notice, @Nullable OptOutScope filed) {
        return new View(
                Words.language(),
                identity,
                profile.contact().orElse(null),
                rdnsSuffix,
                publicRequests.delay(),
                form,
                notice,
                filed);
    }
}
