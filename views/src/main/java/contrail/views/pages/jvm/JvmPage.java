package contrail.views.pages.jvm;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.Topic;
import contrail.model.listing.Listing;
import contrail.model.results.JvmOverview;
import contrail.model.results.JvmTable;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The JVM itself: its setup and limits, and its threads, classes, safepoints and compiler. */
public final class JvmPage implements Page {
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

    @Override
    public String id() {
        return "jvm";
    }

    @Override
    public String title() {
        return "JVM";
    }

    @Override
    public Group group() {
        return Group.RUNTIME;
    }

    @Override
    public Icon icon() {
        return Icon.JVM;
    }

    @Override
    public View view(ViewContext context) {
        return new JvmView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(
                Topic.CPU_THROTTLING,
                Topic.THREAD_COUNTS,
                Topic.CLASS_COUNTS,
                Topic.CODE_CACHE,
                Topic.METASPACE_FAILURES);
    }

    @Override
    public boolean isUseful(Recording recording) {
        return recording.facts().coverage(Topic.JVM_DETAILS).recorded();
    }

    @Override
    public String whyEmpty() {
        return "The details of the JVM were not recorded.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(new Page.Command(
                "jvm",
                "The JVM's setup and limits, and its threads, classes, safepoints and compiler.",
                JvmTable::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> JvmChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        if (!isUseful(scope.recording())) {
            return List.of();
        }
        Listing<JvmOverview.Line> overview = JvmOverview.of(scope, options);
        List<JvmOverview.Line> recorded =
                overview.rows().stream().filter(line -> line.value() != null).toList();
        List<ReportPart> parts = new ArrayList<>(List.of(new ReportPart.Pairs(JvmOverview.shown(recorded, options))));
        JvmChart chart = JvmChart.of(scope);
        if (chart.plots() > 0 && scope.recordedRange().lengthNanos() > 0) {
            parts.add(new ReportPart.Figure(chart, REPORT_MARGIN + chart.plots() * REPORT_PLOT_HEIGHT));
        }
        for (JvmTable table : REPORTED) {
            Listing<?> listing = table.listing(scope, options);
            if (!listing.rows().isEmpty()) {
                parts.add(new ReportPart.Table(listing));
                parts.add(new ReportPart.Note(String.join(" ", table.notes(scope, listing))));
            }
        }
        return parts;
    }
}
