package com.vitrinaengine.check.http;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.store.Json;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonRuleTest {
    private static final List<String> NAMES = List.of("a", "b", "é \"x\"");
    private static final List<String> SCALARS =
            List.of("\"ok\"", "\"\\u006fk\"", "\"1\"", "1", "1.0", "1e2", "-3", "100.5", "true", "false", "null");
    private static final JsonMapper TREES = JsonMapper.builder()
            .enable(tools.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    @Test
    void rulesAgreeWithATreeOfTheBodyAlsoWhenItIsDamaged() {
        Random random = new Random(1);
        Multiset<String> outcomes = HashMultiset.create();
        for (int round = 0; round < 20_000; round++) {
            StringBuilder body = new StringBuilder(document(random, 3));
            if (round % 4 == 0) {
                int at = random.nextInt(body.length());
                body.replace(
                        at,
                        round % 8 == 0 ? body.length() : at + 1,
                        pick(random, List.of("", ",", "}", "]", "\"", " ", "\\")));
            }
            JsonNode node = tree(body.toString());
            String outcome = node.isMissingNode() ? "not valid JSON" : null;
            StringBuilder rule = new StringBuilder("$");
            for (int steps = random.nextInt(3); steps > 0; steps--) {
                String name = pick(random, NAMES);
                int index = random.nextInt(6);
                rule.append(
                        index < 2 ? "[" + index + "]" : name.length() == 1 ? "." + name : "[" + Json.write(name) + "]");
                node = index < 2 ? node.path(index) : node.path(name);
            }
            String literal = pick(random, SCALARS);
            JsonNode wanted = tree(literal);
            String operator = pick(
                    random, wanted.isNumber() ? List.of("==", "!=", "<", "<=", ">", ">=") : List.of("==", "!=", ""));
            rule.append(operator.isEmpty() ? "" : " " + operator + " " + literal);
            outcome = requireNonNullElse(outcome, expected(node, operator, wanted));
            outcomes.add(outcome);
            assertThat(new BodyRules(List.of(), List.of(), List.of(rule.toString()))
                            .judge(body, Exchange.Extent.WHOLE)
                            .map(it -> it.message().toString())
                            .orElse("holds!"))
                    .as("%s on %s", rule, body)
                    .contains(outcome);
        }
        assertThat(outcomes.entrySet()).hasSize(5).allMatch(it -> it.getCount() > 100);
    }

    @Test
    void aRuleThatCannotBeReadIsRefusedWithItsPlace() {
        Map.of(
                        "status == 1", "character 1. A rule begins",
                        "$.status = \"ok\"", "character 10. Write",
                        "$.status == ok", "character 13. It must end in one value",
                        "$.a[*].b", "character 4.",
                        "$..a", "character 2.",
                        "$.a < \"b\"", "Only a number",
                        "$.a == 1 && $.b == 2", "one value",
                        "$.a == \"\\q\"", "escape")
                .forEach((rule, cause) ->
                        assertThatThrownBy(() -> JsonRule.parse(rule)).hasMessageContaining(cause));
        Map.of(
                        "ab(?=c)",
                        "character 3",
                        "(a)\\1",
                        "character 4",
                        "((a{999}){999}){999}",
                        "repeats too much",
                        "(abcdefgh){900}",
                        "repeats too much")
                .forEach((pattern, cause) ->
                        assertThatThrownBy(() -> Patterns.parse(pattern)).hasMessageContaining(cause));
    }

    private static String expected(JsonNode found, String operator, JsonNode wanted) {
        if (found.isMissingNode()) {
            return "is missing";
        }
        if (operator.isEmpty() || (operator.equals("!=") && wanted.isNull() && !found.isNull())) {
            return "holds!";
        }
        if (found.getNodeType() != wanted.getNodeType()) {
            return "another type";
        }
        String order = !found.isNumber()
                ? (found.equals(wanted) ? "=" : "<")
                : found.asDouble() < wanted.asDouble() ? "<" : found.asDouble() > wanted.asDouble() ? ">" : "=";
        return (operator.equals("!=") ? "<>" : operator).contains(order) ? "holds!" : "another value";
    }

    private static JsonNode tree(String text) {
        try {
            return TREES.readTree(text);
        } catch (JacksonException e) {
            return TREES.missingNode();
        }
    }

    /** Names repeat, too. */
    private static String document(Random random, int depth) {
        int shape = depth == 0 ? 0 : random.nextInt(4);
        if (shape == 0) {
            return pick(random, SCALARS);
        }
        return IntStream.range(0, random.nextInt(5))
                .mapToObj(i -> (shape == 1 ? "" : Json.write(pick(random, NAMES)) + " : ")
                        + document(random, random.nextInt(depth)))
                .collect(Collectors.joining(",", shape == 1 ? "[" : "{", shape == 1 ? "]" : "}"));
    }

    private static String pick(Random random, List<String> among) {
        return among.get(random.nextInt(among.size()));
    }
}
