package com.vitrinaengine.core.net;

import com.google.common.net.InternetDomainName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the registered domain that a host is in, by the public suffix list. Names are in lower-case ASCII. */
public final class RegisteredDomains {
    /** Names under these suffixes are registered nowhere. */
    private static final Pattern SPECIAL = Pattern.compile(".*\\.(local|localhost|internal|lan|arpa|onion)");

    /**
     * The private suffixes under which names are registered and can lapse. The public suffix list does not tell these from
     * the suffixes of hosting platforms, such as github.io.
     */
    private static final Set<String> PRIVATE_REGISTRIES = Set.of("""
            africa.com br.com cn.com co.com de.com eu.com gr.com hk.com it.com jpn.com mex.com ru.com sa.com uk.com us.com za.com
            gb.net hu.net in.net jp.net ru.net se.net uk.net za.net ae.org eu.org hk.org us.org za.org
            radio.am biz.at info.at priv.at za.bz co.ca co.cz com.de radio.fm inc.hk ltd.hk web.in co.nl co.no com.se
            art.pl co.pl gda.pl gdansk.pl gdynia.pl gliwice.pl krakow.pl med.pl poznan.pl sopot.pl wroc.pl zakopane.pl
            ac.ru com.ru edu.ru msk.ru net.ru org.ru pp.ru spb.ru biz.ua co.ua pp.ua v.ua""".split("\\s+"));

    /** Platforms whose customers' hosts the public suffix list leaves out, wholly or in part. */
    private static final Set<String> PLATFORMS = Set.of("""
            amazonaws.com atlassian.net azure.com bigcartel.com freshdesk.com ghost.io godaddysites.com googleusercontent.com
            jimdofree.com jimdosite.com kinsta.cloud medium.com sharepoint.com squarespace.com substack.com tumblr.com weebly.com
            windows.net wordpress.com wpcomstaging.com wpengine.com zendesk.com""".split("\\s+"));

    private RegisteredDomains() {}

    /**
     * The name under the host's longest public suffix, whoever keeps that suffix. Under a suffix that the list lacks, that is
     * the host's last two labels.
     */
    public static Optional<String> of(String host) {
        if (!InternetDomainName.isValid(host) || SPECIAL.matcher(host).matches()) {
            return Optional.empty();
        }
        InternetDomainName domain = InternetDomainName.from(host);
        if (domain.isUnderPublicSuffix()) {
            return Optional.of(domain.topPrivateDomain().toString());
        }
        // A private suffix, such as uk.com, is itself a registered domain or a host in one.
        if (domain.isUnderRegistrySuffix()) {
            return Optional.of(domain.topDomainUnderRegistrySuffix().toString());
        }
        List<String> labels = domain.parts();
        return domain.hasRegistrySuffix() || labels.size() < 2
                ? Optional.empty()
                : Optional.of(String.join(".", labels.subList(labels.size() - 2, labels.size())));
    }

    /** The domain that the site's owner has to renew. Empty for a host on a platform, such as shop.github.io. */
    public static Optional<String> ofSiteOwner(String host) {
        return of(host).filter(name -> !InternetDomainName.from(host).isPublicSuffix() && !isOnAPlatform(name));
    }

    private static boolean isOnAPlatform(String name) {
        InternetDomainName domain = InternetDomainName.from(name);
        if (!domain.isUnderRegistrySuffix()) {
            return false;
        }
        String top = domain.topDomainUnderRegistrySuffix().toString();
        return top.equals(name) ? PLATFORMS.contains(name) : !PRIVATE_REGISTRIES.contains(top);
    }
}
