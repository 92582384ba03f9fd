package com.vitrinaengine.accounts;

import com.vitrinaengine.core.net.AddressPolicy;
import com.vitrinaengine.core.net.AddressRange;
import com.vitrinaengine.store.JsonObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One client's part of the instance.
 *
 * @param quota the most monitors that it may have
 * @param networks the private ranges that an administrator has granted it
 * @param resolver whether its DNS checks may ask the machine's own resolver
 */
public record Workspace(
        long serial,
        String id,
        String name,
        @Nullable Integer quota,
        List<AddressRange> networks,
        boolean resolver,
        Preferences preferences) {
    public AddressPolicy policy() {
        return Workspaces.policy(serial, networks, resolver);
    }

    public Map<String, @Nullable Object> document() {
        return new JsonObject()
                .with("id", id)
                .with("name", name)
                .with("quota", quota)
                .with("networks", networks.stream().map(String::valueOf).toList())
                .with("resolver", resolver)
                .withAll(preferences.document());
    }
}
