package com.vitrinaengine.importer.csv;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a spreadsheet's column holds, known by its heading. */
enum Column {
    URL("url urls urlip monitorurl siteurl websiteurl uri link"),
    /** The URL, if no column is headed as a {@link #URL}; otherwise a name. */
    SITE(
            "site sites website websites domain domains domainname domaine nomdedomaine host hostname address target adresse"),
    NAME("name friendlyname monitor monitorname sitename title label nom"),
    TYPE("type monitortype"),
    STATUS("status state"),
    PAUSED("paused"),
    ACTIVE("active enabled"),
    KEYWORD_TYPE("keywordtype"),
    KEYWORD("keyword keywordvalue"),
    CONTAINS("contains"),
    NOT_CONTAINS("notcontains"),
    PORT("port"),
    INTERVAL("interval checkinterval monitoringinterval frequency intervalle"),
    TIMEOUT("timeout"),
    EXPECT_STATUS("expectstatus expectedstatus acceptedstatuscodes statuscodes"),
    VERIFY_TLS("verifytls"),
    CONFIRM_AFTER("confirmafter"),
    METHOD("method httpmethod"),
    HEADERS("headers customhttpheaders"),
    BODY("body postvalue"),
    CREDENTIAL("username password httpusername httppassword authusername authpassword token apikey"),
    TAGS("tags tag labels"),
    /** The whole cell is one tag, even if it has commas. */
    OWNER("group client customer clientname company"),
    NOTE("note notes description comment comments remarks"),
    EXPIRES("expires expireson expiresat expiry expirydate expiration expirationdate"
            + " renewal renewaldate renews renewson renewby validuntil domainexpiry échéance datedexpiration"),
    ID("id monitorid");

    private static final Pattern UNIT =
            Pattern.compile("(?i)[\\h_(\\[（]+(?:in )?(ms|s|secs?|seconds?|m|mins?|minutes?)[)\\]）]?$");
    private static final int MAX_HEADING = 60;

    private final ImmutableSet<String> headings;

    /** @param headings separated by spaces, each in lower case and without punctuation */
    Column(String headings) {
        this.headings = ImmutableSet.copyOf(Splitter.on(' ').split(headings));
    }

    static Optional<Column> headed(String heading) {
        if (heading.length() > MAX_HEADING) {
            return Optional.empty();
        }
        String letters =
                UNIT.matcher(heading).replaceFirst("").toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d.]", "");
        return Arrays.stream(values())
                .filter(column -> column.headings.contains(letters))
                .findAny();
    }

    /** The unit at the end of a heading, as in "Interval (min)". */
    static Optional<String> unit(String heading) {
        return UNIT.matcher(heading).results().map(it -> it.group(1)).findAny();
    }

    boolean mayRepeat() {
        return this == TAGS || this == OWNER || this == NOTE || this == CREDENTIAL || this == SITE || this == ID;
    }
}
