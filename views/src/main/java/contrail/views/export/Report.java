package contrail.views.export;

import contrail.model.Problem;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.findings.Finding;
import contrail.model.findings.Findings;
import contrail.model.listing.Listing;
import contrail.model.results.ComparedScopes;
import contrail.model.results.Summary;
import contrail.model.stacks.MyCode;
import contrail.model.table.Frame;
import contrail.model.wording.PartialWording;
import contrail.model.wording.StackExcerpt;
import contrail.views.draw.Chart;
import contrail.views.draw.DisplayOptions;
import contrail.views.draw.Palette;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One HTML file for a ticket: the facts and findings of each recording, then a section for each page. */
public final class Report {
    private static final int WIDTH = 1100;

    private final HtmlDocument html;
    private final DisplayOptions display;

    private Report(String title, DisplayOptions display) {
        this.display = display.forExport(Palette.LIGHT);
        html = new HtmlDocument(title, this.display.text());
    }

    public static String of(List<Scope> scopes, DisplayOptions display) {
        return html(scopes.stream().map(ReportSubject::of).toList(), display);
    }

    /** A scope for which the function gives a baseline opens with the comparison, and its charts and tables show both sides. */
    public static String html(List<ReportSubject> subjects, DisplayOptions display) {
        String names = subjects.stream()
                .map(subject -> subject.scope().recording().name())
                .collect(Collectors.joining(", "));
        Report report = new Report("Contrail report: " + names, display);
        subjects.forEach(subject -> report.add(subject.scope(), subject.compared()));
        return report.html.finish();
    }

    private void add(Scope scope, @Nullable ComparedScopes compared) {
        Recording recording = scope.recording();
        html.element("h1", "", recording.name());
        PartialWording.provisional(recording).ifPresent(text -> html.element("p", "finding warning", text));
        if (compared != null) {
            comparison(compared);
        }
        findings(Findings.of(scope, display.text()));
        html.element("h2", "", "Recording");
        Map<String, String> summary = Summary.facts(recording, display.text());
        summary.put(
                "This report covers",
                Sheet.caption(scope, display) + (scope.threads().isAll() ? " · all threads" : ""));
        html.pairs(summary);
        for (Problem problem : recording.problems()) {
            html.element("p", "finding warning", problem.source() + ": " + problem.message());
        }
        for (Page page : Pages.ALL) {
            List<Page.ReportPart> parts = page.report(scope, display.text());
            section(
                    page.title(),
                    compared == null
                            ? parts
                            : ComparedParts.of(parts, compared, () -> page.report(compared.before(), display.text())));
        }
    }

    private void comparison(ComparedScopes compared) {
        for (Page page : Pages.ALL) {
            section("Compared with " + Sheet.caption(compared.before(), display), page.reportComparison(compared));
        }
        html.element("h2", "", "Findings");
    }

    private void findings(List<Finding> findings) {

        if (findings.stream().noneMatch(Finding::recorded)) {
            html.element("p", "", Summary.NO_FINDINGS);
        }
        for (Finding finding : findings) {
            if (finding.recorded()) {
                html.finding(finding);
                if (finding.equals(findings.getFirst())) {
                    stacks(finding);
                }
            } else {
                html.element("div", "muted", finding.title() + ". " + finding.detail());
            }
        }
    }

    /** The waiters' stack, and the holder's at the end of the chain. */
    private void stacks(Finding finding) {
        Recording recording = finding.evidence().recording();
        stack(stackHeading(finding), recording, finding.stack());
        stack("What held them up", recording, finding.holderStack());
    }

    /** Marks the frames that are guessed to be the user's own. */
    private void stack(String heading, Recording recording, List<Frame> stack) {
        Set<String> mine = stack.stream()
                .filter(frame -> MyCode.guess(recording).isMine(frame.method().qualifiedName()))
                .map(StackExcerpt::label)
                .collect(Collectors.toSet());
        html.lines(heading, StackExcerpt.of(recording, stack), mine);
    }

    private void section(String title, List<Page.ReportPart> parts) {
        if (!parts.isEmpty()) {
            html.element("h2", "", title);
        }
        for (Page.ReportPart part : parts) {
            switch (part) {
                case Page.ReportPart.Figure(Chart chart, int height) ->
                    html.figure(new Sheet(chart, display, WIDTH, height));
                case Page.ReportPart.Table(Listing<?> listing) -> html.table(listing);
                case Page.ReportPart.Lines(String heading, List<String> lines) -> html.lines(heading, lines);
                case Page.ReportPart.Pairs(Map<String, String> values) -> html.pairs(values);
                case Page.ReportPart.Lead(String text) -> html.element("p", "lead", text);
                case Page.ReportPart.Note(String text) -> {
                    if (!text.isEmpty()) {
                        html.element("p", "muted", text);
                    }
                }
            }
        }
    }

    private static String stackHeading(Finding finding) {
        return switch (finding.topic()) {
            case EXCEPTIONS, EXCEPTION_COUNTS -> "Where they were thrown";
            case THREAD_COUNTS -> "Where they were started";
            case COLLECTIONS, METASPACE_FAILURES -> "Where it happened";
            case null, default -> "Where they waited";
        };
    }
}
