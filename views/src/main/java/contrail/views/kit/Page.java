package contrail.views.kit;

import contrail.icons.Icon;
import contrail.model.Bookmark;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.Topic;
import contrail.model.findings.Finding;
import contrail.model.listing.Listing;
import contrail.model.listing.Result;
import contrail.model.results.ComparedScopes;
import contrail.model.results.Query;
import contrail.model.stacks.MyCode;
import contrail.views.draw.Chart;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Describes one page. The tree, the menus, the search, the export, the report and the command line all read these
 * descriptors. Only {@link #view} may use the toolkit.
 */
public interface Page {
    /** Where an event is shown among the threads. */
    String TIMELINE = "timeline";

    /** Where a stall is explained. */
    String BLOCKING = "blocking";

    /** Where the selection is compared with its baseline. */
    String COMPARE = "compare";
    /** The id of the page that shows stacks and their sources. */
    String FLAME = "flame";

    /** Its name in {@code export --view}, which is a promise to programs. */
    String id();

    String title();

    Icon icon();

    /** The heading that it stands under in the tree. */
    Group group();

    View view(ViewContext context);

    /** A finding about one of these topics leads to this page. */
    default List<Topic> topics() {
        return List.of();
    }

    /** Whether the recording has data for it. If not, the tree greys it. Not for the FX thread. */
    default boolean isUseful(Recording recording) {
        return true;
    }

    /** A sentence for the tree, which says what a recording lacks when the page is not {@linkplain #isUseful useful}. */
    default String whyEmpty() {
        return "This recording has no data for it.";
    }

    /** The subcommands that give its results. */
    default List<Command> commands() {
        return List.of();
    }

    /** Makes its chart without a window. Empty if it has none to export. */
    default Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.empty();
    }

    /** Its section of the report, which is left out if there are no parts. */
    default List<ReportPart> report(Scope scope, TextOptions options) {
        return List.of();
    }

    /** Likewise, for a page that marks the user's own code. */
    default List<ReportPart> report(Scope scope, TextOptions options, MyCode myCode) {
        return report(scope, options);
    }

    /** What it shows under a report's verdict, which is a finding of the scope. By default that is its section's chart. */
    default List<ReportPart> reportEvidence(
            Scope scope, Finding finding, List<Bookmark> bookmarks, TextOptions options) {
        return report(scope, options).stream()
                .filter(ReportPart.Figure.class::isInstance)
                .limit(1)
                .toList();
    }

    /** What it puts at the head of a report that has a baseline. */
    default List<ReportPart> reportComparison(ComparedScopes compared) {
        return List.of();
    }

    /** The groups of pages, in the order of the tree. */
    enum Group {
        /** These come first, and have no heading. */
        START(""),
        WAITING("Waiting"),
        RUNNING("Running"),
        RUNTIME("Inside the JVM"),
        TOOLS("Tools");

        private final String heading;

        Group(String heading) {
            this.heading = heading;
        }

        public String heading() {
            return heading;
        }
    }

    /** A subcommand. Its name is a promise to programs. */
    record Command(String name, String description, Function<Query, Result> result) {}

    /** A piece of a section in the report. */
    sealed interface ReportPart {
        /** The height of a chart that only says why it is empty. */
        int EMPTY_HEIGHT = 200;

        /** The room for the caption of a figure. */
        int CAPTION_HEIGHT = 60;

        record Figure(Chart chart, int height) implements ReportPart {}

        record Table(Listing<?> listing) implements ReportPart {}

        /** Names with their values, all of which are shown. */
        record Pairs(Map<String, String> values) implements ReportPart {}

        /** The sentence that a section leads with. */
        record Lead(String text) implements ReportPart {}

        record Note(String text) implements ReportPart {}

        /** Lines of code, such as a stack. */
        record Lines(String heading, List<String> lines) implements ReportPart {}
    }
}
