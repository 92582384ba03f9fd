package com.vitrinaengine.alerting.channels.types;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CompileTimeConstant;
import com.vitrinaengine.core.Phrase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What to do about each of a service's error codes. A refusal is only searched for them, so nothing of it is quoted. */
record Advice(Map<String, Phrase> byCode) {
    static final Advice NONE = new Advice(Map.of());

    /**
     * @param codes words in the answer, or numbers that its JSON gives as "code"
     * @param advice in English, with a translation in text/fr.tsv
     */
    Advice on(@CompileTimeConstant String advice, String... codes) {
        return new Advice(ImmutableMap.<String, Phrase>builder()
                .putAll(byCode)
                .putAll(Maps.toMap(List.of(codes), code -> Phrase.of(advice)))
                .buildOrThrow());
    }

    Optional<Phrase> find(String refusal) {
        return byCode.entrySet().stream()
                .filter(it -> Pattern.compile((it.getKey().matches("\\d+") ? "\"code\"\\s*:\\s*" : "\\b")
                                + Pattern.quote(it.getKey()) + "\\b")
                        .matcher(refusal)
                        .find())
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
