package com.vitrinaengine.api;

import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.core.input.Fields;
import com.vitrinaengine.optout.OptOut;
import com.vitrinaengine.optout.OptOuts;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Set;

/** /opt-outs, for instance administrators. */
public record OptOutRoutes(OptOuts optOuts) {
    public void register(ApiRouter router) {
        ApiRouter.ForRole administrator = router.forRole(Role.INSTANCE_ADMIN);
        administrator.get("/opt-outs", call -> {
            Set<OptOut.Stage> stages = call.query("state", words -> Choices.someOf(OptOut.Stage.class, words))
                    .orElse(OptOut.LIVE);
            return optOuts.list(call.actor(), stages, call.cursor()).map(OptOut::document);
        });
        administrator.post(
                "/opt-outs",
                call -> call.created(optOuts.add(call.actor(), call.body()).document()));
        administrator.get(
                "/opt-outs/{id}", call -> optOuts.get(call.actor(), call.id()).document());
        administrator.post(
                "/opt-outs/{id}/apply",
                call -> optOuts.apply(call.actor(), call.id()).document());
        administrator.add(HandlerType.DELETE, "/opt-outs/{id}", call -> {
            String reason = new Fields(call.body(), "The body", List.of("reason"))
                    .optional("reason", OptOuts::parseNote)
                    .orElse(call.query("reason"));
            call.answer(optOuts.end(call.actor(), call.id(), reason).document());
        });
    }
}
