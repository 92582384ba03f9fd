package com.vitrinaengine.alerting.delivery;

import com.vitrinaengine.accounts.Workspace;
import com.vitrinaengine.alerting.catalog.AlertChannel;
import com.vitrinaengine.alerting.channels.Message;
import java.util.List;

/**
 * What one attempt sends.
 *
 * @param id the same on every attempt
 * @param recipients see {@link Message}, also for {@code missed}
 */
public record Outgoing(
        AlertChannel channel,
        Workspace workspace,
        String id,
        List<Message.Notice> events,
        List<String> recipients,
        List<String> missed) {}
