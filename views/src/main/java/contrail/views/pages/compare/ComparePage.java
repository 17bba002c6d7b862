package contrail.views.pages.compare;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.compare.CompareListings;
import contrail.model.compare.CompareWording;
import contrail.model.compare.Comparison;
import contrail.model.results.ComparedScopes;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** What changed between the baseline and the selection. */
public final class ComparePage implements Page {
    private static final int REPORT_MARGIN = 90;
    private static final int REPORTED_BARS = 8;

    @Override
    public String id() {
        return COMPARE;
    }

    @Override
    public String title() {
        return "Compare";
    }

    @Override
    public Group group() {
        return Group.TOOLS;
    }

    @Override
    public Icon icon() {
        return Icon.COMPARE;
    }

    @Override
    public View view(ViewContext context) {
        return new CompareView(context);
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> new ChangesChart(scope, null, List.of()));
    }

    @Override
    public List<ReportPart> reportComparison(ComparedScopes compared) {
        Comparison comparison = compared.comparison();
        List<ReportPart> parts = new ArrayList<>(List.of(new ReportPart.Lead(CompareWording.lead(comparison))));
        comparison.warnings().forEach(warning -> parts.add(new ReportPart.Note(warning)));
        ChangesChart chart = ChangesChart.of(compared, comparison.changes());
        int bars = Math.min(REPORTED_BARS, chart.changes().size());
        if (bars > 0) {
            parts.add(new ReportPart.Figure(chart, REPORT_MARGIN + bars * ChangesChart.ROW_HEIGHT));
        }
        parts.add(new ReportPart.Table(CompareListings.changes(comparison)));
        return parts;
    }
}
