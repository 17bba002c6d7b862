package contrail.views.pages.compare;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.MyCode;
import contrail.model.diagnosis.compare.CompareListings;
import contrail.model.diagnosis.compare.CompareWording;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.diagnosis.compare.Comparison;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.ArrayList;
import java.util.List;

/** What changed between the baseline and the selection. */
public final class ComparePage implements Page.Reporting {
    public static final Page PAGE = Page.of(
                    Page.COMPARE, "Compare", Page.Group.TOOLS, Icon.COMPARE, context -> new CompareView(context))
            .withChart((scope, _) -> new ChangesChart(scope, null, List.of()))
            .withReport(new ComparePage());

    private static final int REPORT_MARGIN = 90;
    private static final int REPORTED_BARS = 8;

    private ComparePage() {}

    @Override
    public List<Block> section(Scope scope, TextOptions options, MyCode myCode) {
        return List.of();
    }

    @Override
    public List<Block> comparison(ComparedScopes compared) {
        Comparison comparison = compared.comparison();
        List<Block> parts =
                new ArrayList<>(List.of(new Block.Paragraph(Block.Tone.LEAD, CompareWording.lead(comparison))));
        comparison.warnings().forEach(warning -> parts.add(Block.note(warning)));
        ChangesChart chart = ChangesChart.of(compared, comparison.changes());
        int bars = Math.min(REPORTED_BARS, chart.changes().size());
        if (bars > 0) {
            parts.add(new Block.Figure(chart, REPORT_MARGIN + bars * ChangesChart.ROW_HEIGHT));
        }
        parts.add(new Block.Table(CompareListings.changes(comparison)));
        return parts;
    }
}
