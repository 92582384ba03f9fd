package com.vitrinaengine.net.connect;

import com.vitrinaengine.core.Time;
import com.vitrinaengine.net.dns.NameService;
import com.vitrinaengine.net.exchange.OptOutList;
import com.vitrinaengine.net.tls.Tls;
import com.vitrinaengine.net.tls.Trust;
import java.util.function.Supplier;

/**
 * What all network threads share.
 *
 * @param tls loaded at its first use
 */
public record Network(
        Route route,
        NameService names,
        OptOutList optOuts,
        Supplier<Tls> tls,
        Trust trust,
        Overload overload,
        ReachableFamilies families,
        Time time) {}
