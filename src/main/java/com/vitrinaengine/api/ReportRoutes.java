package com.vitrinaengine.api;

import com.google.common.collect.Maps;
import com.vitrinaengine.accounts.Role;
import com.vitrinaengine.alerting.channels.SendResult;
import com.vitrinaengine.alerting.delivery.TestAlerts;
import com.vitrinaengine.core.input.Choices;
import com.vitrinaengine.reports.Report;
import com.vitrinaengine.reports.ReportFormat;
import com.vitrinaengine.reports.ReportSchedules;
import com.vitrinaengine.reports.ReportSenders;
import com.vitrinaengine.statuspage.Logo;
import io.javalin.http.Context;

/** /reports, /report-sender and /monthly-reports. */
public record ReportRoutes(ReportSchedules reportSchedules, ReportSenders senders, TestAlerts tests) {

    public static void send(Context context, Report report, ReportFormat format) {
        if (format != ReportFormat.JSON) {
            context.header("Content-Disposition", "attachment; filename=\"" + format.fileName(report) + "\"");
        }
        context.contentType(format.type()).result(format.write(report));
    }

    public void register(ApiRouter router) {
        router.get("/reports", Role.VIEWER, call -> {
            ReportFormat format = call.query("format", word -> Choices.oneOf(ReportFormat.class, word))
                    .orElse(ReportFormat.JSON);
            send(
                    call.context(),
                    reportSchedules
                            .reports()
                            .make(
                                    call.workspace(),
                                    Maps.filterKeys(call.context().queryParamMap(), name -> !name.equals("format")),
                                    format),
                    format);
        });
        router.get("/report-sender", Role.VIEWER, call -> call.ok(document(senders.get(call.workspace()))));
        router.patch("/report-sender", Role.EDITOR, call -> call.ok(document(senders.edit(call.actor(), call.body()))));
        router.post("/report-sender/logo", Role.EDITOR, call -> {
            senders.setLogo(call.actor(), Logo.of(Bodies.read(call.context(), Logo.MAX_KIB)));
            call.context().status(204);
        });
        router.delete("/report-sender/logo", Role.EDITOR, call -> senders.setLogo(call.actor(), null));
        router.post("/monthly-reports/{id}/test", Role.EDITOR, call -> {
            SendResult result = reportSchedules.sendTest(
                    call.actor(),
                    reportSchedules.get(call.workspace(), call.id()).id(),
                    call.body(),
                    tests);
            call.ok(new Documents.TestMail(result.disposition() == SendResult.Disposition.DELIVERED, result.error()));
        });
        new DefinitionRoutes<>("/monthly-reports", reportSchedules, reportSchedule -> {
                    ReportSchedules.Progress progress = reportSchedules.progress(reportSchedule);
                    return new Documents.MonthlyReport(
                            reportSchedule.id(),
                            reportSchedule.spec().document(),
                            progress.next().toString(),
                            progress.sentAt(),
                            progress.problem(),
                            reportSchedule.damaged(),
                            Documents.Source.of(reportSchedule.fromConfig()));
                })
                .register(router);
    }

    private static Documents.ReportSender document(ReportSenders.Sender sender) {
        return new Documents.ReportSender(sender.name(), sender.shared(), sender.logo() != null);
    }
}
