package com.vitrinaengine.alerting.message;

import static com.vitrinaengine.text.Words.t;

import com.vitrinaengine.alerting.event.EventDetails;

/**
 * The start or the end of a warning, put into words in the current language.
 *
 * @param name the monitor's
 */
record WarningText(EventDetails.MonitorWarning event, String name) {
    String headline() {
        String title = t(event.warning().code().title());
        if (event.until() == null) {
            return t("Warning for {0}: {1}", name, title);
        }
        if (event.reason() == null) {
            return t("Warning ended for {0}: {1}", name, title);
        }
        return event.reason().equals("accepted")
                ? t("Warning accepted for {0}: {1}", name, title)
                : t("Warning turned off for {0}: {1}", name, title);
    }

    /** @param message the warning's own, which is empty if its record was damaged */
    String cause(String message) {
        return event.until() == null || message.isEmpty() ? message : t("The warning was: {0}", message);
    }
}
