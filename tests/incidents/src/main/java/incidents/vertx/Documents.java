package incidents.vertx;

import incidents.harness.Fault;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the airline, year and booking in the link to a travel document. */
final class Documents {
    private static final Pattern LINK = Pattern.compile("(.*)/(.*)/(.*)/(.*)\\.pdf");

    int resolveLink() {
        String link = Fault.isOn("vertx-document") ? "trips/".repeat(120) + "ticket.html" : "lh/2026/417/ticket.pdf";
        Matcher parts = LINK.matcher(link);
        return parts.matches() ? parts.group(3).length() : 0;
    }
}
