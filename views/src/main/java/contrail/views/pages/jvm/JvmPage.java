package contrail.views.pages.jvm;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.Topic;
import contrail.model.schema.Listing;
import contrail.model.topics.jvm.JvmOverview;
import contrail.model.topics.jvm.JvmTable;
import contrail.views.draw.Palette;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.ArrayList;
import java.util.List;

/** The JVM itself: its setup and limits, and its threads, classes, safepoints and compiler. */
public final class JvmPage {
    public static final Page PAGE = Page.of(
                    "jvm",
                    "JVM",
                    Page.Group.RUNTIME,
                    Icon.JVM,
                    context -> new JvmView(context),
                    Topic.CPU_THROTTLING,
                    Topic.THREAD_COUNTS,
                    Topic.CLASS_COUNTS,
                    Topic.CODE_CACHE,
                    Topic.METASPACE_FAILURES)
            .needing(JvmPage::isUseful, "The details of the JVM were not recorded.")
            .withCommand(
                    "jvm",
                    "The JVM's setup and limits, and its threads, classes, safepoints and compiler.",
                    JvmTable::result)
            .withChart((scope, _) -> JvmChart.of(scope))
            .withReport((scope, options, _) -> section(scope, options));

    private static final int REPORT_PLOT_HEIGHT = 110;
    private static final int REPORT_MARGIN = 100;

    /** Properties and the environment stay out of what is passed on. */
    private static final List<JvmTable> REPORTED = List.of(
            JvmTable.FLAGS,
            JvmTable.AGENTS,
            JvmTable.THROTTLING,
            JvmTable.THREAD_STARTS,
            JvmTable.LOADERS,
            JvmTable.OPERATIONS,
            JvmTable.CODE_CACHE);

    private JvmPage() {}

    private static boolean isUseful(Recording recording) {
        return recording.facts().coverage(Topic.JVM_DETAILS).recorded();
    }

    private static List<Block> section(Scope scope, TextOptions options) {
        if (!isUseful(scope.recording())) {
            return List.of();
        }
        Listing<JvmOverview.Line> overview = JvmOverview.of(scope, options);
        List<JvmOverview.Line> recorded =
                overview.rows().stream().filter(line -> line.value() != null).toList();
        List<Block> parts = new ArrayList<>(List.of(
                new Block.Pairs(List.copyOf(JvmOverview.shown(recorded, options).entrySet()))));
        JvmChart chart = JvmChart.of(scope);
        int plots = chart.plots(Palette.LIGHT).size();
        if (plots > 0 && scope.recordedRange().lengthNanos() > 0) {
            parts.add(new Block.Figure(chart, REPORT_MARGIN + plots * REPORT_PLOT_HEIGHT));
        }
        for (JvmTable table : REPORTED) {
            Listing<?> listing = table.listing(scope, options);
            if (!listing.rows().isEmpty()) {
                parts.add(new Block.Table(listing));
                parts.add(Block.note(String.join(" ", table.notes(scope, listing))));
            }
        }
        return parts;
    }
}
