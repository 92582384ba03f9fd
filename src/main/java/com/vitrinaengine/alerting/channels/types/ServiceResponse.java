package com.vitrinaengine.alerting.channels.types;

import static java.util.Objects.requireNonNull;

import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.core.check.Fault;
import com.vitrinaengine.core.check.Outcome;
import com.vitrinaengine.net.exchange.Exchange;
import com.vitrinaengine.net.exchange.ResponseHead;
import com.vitrinaengine.store.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A service's answer to a request.
 *
 * @param numbers the numbers of a JSON error, by their keys at any depth
 */
record ServiceResponse(SendResult result, Map<String, Number> numbers) {
    private static final Duration LONGEST_PAUSE = Duration.ofHours(6);
    private static final List<String> NUMBER_KEYS = List.of("retry_after", "retry_after_ms", "migrate_to_chat_id");

    static ServiceResponse of(Exchange exchange, String body, Advice advice, Instant now) {
        ResponseHead head = exchange.head();
        if (head == null) {
            Fault fault = requireNonNull(exchange.fault());
            SendResult unanswered = SendResult.unanswered(fault, fault.reason().outcome() != Outcome.BLOCKED);
            return new ServiceResponse(exchange.sent() ? unanswered.asUnconfirmed() : unanswered, Map.of());
        }
        Map<String, Number> numbers = numbers(body);
        int status = head.status();
        SendResult result = advice.find(body)
                .map(it -> SendResult.refused(status, it))
                .orElseGet(() -> SendResult.answered(status));
        boolean temporary = status == 408 || status == 429 || status >= 500;
        return new ServiceResponse(temporary ? result.retryAfter(pause(head, numbers, now)) : result, numbers);
    }

    private static Map<String, Number> numbers(String body) {
        Map<String, Number> numbers = new HashMap<>();
        try {
            JsonNode error = Json.MAPPER.readTree(body);
            NUMBER_KEYS.stream()
                    .filter(key -> error.findPath(key).isNumber())
                    .forEach(key -> numbers.put(key, error.findPath(key).numberValue()));
        } catch (JacksonException notJson) {
            // Many services refuse in plain text.
        }
        return numbers;
    }

    /** The longest of the pauses that the header and the body ask for. */
    private static @Nullable Duration pause(ResponseHead head, Map<String, Number> numbers, Instant now) {
        double seconds = Math.max(
                Math.max(
                        numbers.getOrDefault("retry_after", 0).doubleValue(),
                        numbers.getOrDefault("retry_after_ms", 0).doubleValue() / 1000),
                head.retryAfter(now));
        return seconds > 0
                ? Duration.ofMillis((long) Math.ceil(1000 * Math.min(seconds, (double) LONGEST_PAUSE.toSeconds())))
                : null;
    }
}
