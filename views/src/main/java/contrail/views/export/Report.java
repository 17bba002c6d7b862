package contrail.views.export;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Secrets;
import contrail.model.Units;
import contrail.model.blocking.Contention;
import contrail.model.cpu.ThreadCpu;
import contrail.model.facts.Facts;
import contrail.model.findings.Finding;
import contrail.model.findings.Findings;
import contrail.model.io.InputOutput;
import contrail.views.blocking.BlockingChart;
import contrail.views.blocking.LockListings;
import contrail.views.calls.CallListings;
import contrail.views.cpu.CpuChart;
import contrail.views.cpu.CpuListings;
import contrail.views.draw.Chart;
import contrail.views.draw.Look;
import contrail.views.draw.Palette;
import contrail.views.flame.FlameChart;
import contrail.views.flame.FlameListings;
import contrail.views.io.IoListings;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import contrail.views.modules.MapChart;
import contrail.views.overview.Summary;
import contrail.views.timeline.ThreadListings;
import contrail.views.timeline.TimelineChart;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One HTML file for a ticket. It holds no script, no link and no environment, and its secrets are masked. */
public final class Report {
    private static final int MOST_ROWS = 15;
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <style>
            body { font: 14px/1.45 Roboto, Arial, sans-serif; color: #1e1f22; max-width: 1100px; margin: 2em auto; padding: 0 1em }
            h1 { font-size: 22px } h2 { font-size: 17px; margin-top: 1.8em } h3 { font-size: 14px; margin: 1.4em 0 .4em }
            table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
            th, td { text-align: left; vertical-align: top; padding: 3px 12px 3px 0; border-bottom: 1px solid #ebecf0; overflow-wrap: anywhere }
            th { color: #6c707e; font-weight: normal; white-space: nowrap } .n { text-align: right; white-space: nowrap }
            figure { margin: 1.5em 0; border: 1px solid #ebecf0 } figure > svg { width: 100%; height: auto; display: block }
            .finding { border-left: 3px solid #c9ccd6; padding-left: 10px } .warning { border-color: #e8a33d } .critical { border-color: #d1242f }
            .muted { color: #6c707e }
            </style>
            """;

    private final StringBuilder html = new StringBuilder(HEAD);
    private final Look look;

    private Report(Look look) {
        this.look = look.forExport(Palette.LIGHT);
    }

    public static String of(List<Scope> scopes, Look look) {
        Report report = new Report(look);
        report.element(
                "title",
                "",
                "Contrail report: "
                        + scopes.stream().map(scope -> scope.recording().name()).collect(Collectors.joining(", ")));
        report.html.append("</head><body>\n");
        scopes.forEach(report::add);
        return report.html.append("</body></html>\n").toString();
    }

    private void add(Scope scope) {
        Recording recording = scope.recording();
        Facts facts = scope.facts();
        element("h1", "", recording.name());
        html.append("<table>");
        Map<String, String> summary = Summary.facts(recording, look);
        summary.put(
                "This report covers",
                Sheet.caption(scope, look) + (scope.threads().isAll() ? " · all threads" : ""));
        summary.forEach(
                (name, value) -> html.append("<tr><th>" + escape(name) + "</th><td>" + escape(value) + "</td></tr>\n"));
        html.append("</table>\n");
        findings(Findings.of(scope));
        recording
                .problems()
                .forEach(problem -> element("p", "finding warning", problem.source() + ": " + problem.message()));

        element("h2", "", "Threads");
        chart(TimelineChart.of(scope), 560);
        table(ThreadListings.states(scope));
        element("h2", "", "Locks");
        BlockingChart blocking = BlockingChart.of(scope);
        Contention contention = blocking.contention();
        chart(
                blocking,
                blocking.layout().graph().vertices().isEmpty()
                        ? 200
                        : (int) Math.min(640, 190 + blocking.layout().height()));
        element("p", "muted", String.join(" ", contention.limits()));
        List.of(
                        LockListings.deadlocks(contention),
                        LockListings.rootCauses(contention.blocking()),
                        LockListings.monitors(contention.blocking()),
                        LockListings.callSites(scope),
                        LockListings.parks(contention))
                .forEach(this::table);
        element("h2", "", "CPU and code");
        chart(CpuChart.of(scope), facts.cpuLoad().size() == 0 ? 200 : 440);
        table(CpuListings.threads(scope, ThreadCpu.busiest(scope)));
        FlameChart flame = FlameChart.of(scope);
        chart(flame, flame.tree().root().total() == 0 ? 200 : 480);
        List.of(FlameListings.hotMethods(flame.tree(), true), CallListings.methods(scope), CallListings.jvmti(scope))
                .forEach(this::table);
        InputOutput io = InputOutput.of(scope);
        if (!io.transfers().isEmpty()
                || !io.handles().isEmpty()
                || !io.failedOpens().isEmpty()) {
            element("h2", "", "Files and sockets");
            List.of(IoListings.transfers(io), IoListings.handles(recording, io), IoListings.failedOpens(io))
                    .forEach(this::table);
        }
        if (!facts.modules().modules().isEmpty()) {
            element("h2", "", "Modules");
            chart(MapChart.of(scope), 600);
        }
    }

    private void findings(List<Finding> findings) {
        element("h2", "", "Findings");
        if (findings.stream().noneMatch(Finding::recorded)) {
            element("p", "", "No rule found a problem in what was recorded.");
        }
        findings.stream()
                .filter(Finding::recorded)
                .forEach(finding -> html.append("<p class=\"finding " + finding.severity() + "\"><b>"
                        + escape(finding.title()) + "</b> <span class=\"muted\">" + finding.severity() + "</span><br>"
                        + escape(finding.detail()) + "</p>\n"));
        findings.stream()
                .filter(finding -> !finding.recorded())
                .forEach(finding -> element("div", "muted", finding.title() + ". " + finding.detail()));
    }

    private void chart(Chart chart, int height) {
        html.append("<figure>")
                .append(new Sheet(chart, look, 1100, height).svg())
                .append("</figure>\n");
    }

    private <T> void table(Listing<T> listing) {
        if (listing.rows().isEmpty()) {
            return;
        }
        element(
                "h3",
                "",
                listing.title()
                        + (listing.rows().size() > MOST_ROWS
                                ? " (first " + MOST_ROWS + " of "
                                        + Units.count(listing.rows().size()) + ")"
                                : ""));
        html.append("<table><tr>");
        listing.shownColumns().forEach(column -> element("th", column.cell() == Cell.TEXT ? "" : "n", column.title()));
        listing.rows().stream().limit(MOST_ROWS).forEach(row -> {
            html.append("</tr><tr>");
            listing.shownColumns()
                    .forEach(column -> element("td", column.cell() == Cell.TEXT ? "" : "n", column.format(row, look)));
        });
        html.append("</tr></table>\n");
    }

    private void element(String tag, String styleClass, String text) {
        html.append("<" + tag + (styleClass.isEmpty() ? "" : " class=\"" + styleClass + "\"") + ">" + escape(text)
                + "</" + tag + ">\n");
    }

    private static String escape(String text) {
        return Secrets.mask(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replaceAll("[\\p{Cntrl}\\p{Cs}]", " ");
    }
}
