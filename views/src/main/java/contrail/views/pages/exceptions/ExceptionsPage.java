package contrail.views.pages.exceptions;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.ExceptionCounts;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.schema.Listing;
import contrail.model.topics.exceptions.ExceptionListings;
import contrail.model.topics.exceptions.ExceptionWording;
import contrail.model.topics.exceptions.Thrown;
import contrail.model.topics.stacks.StackExcerpt;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** Exceptions and errors. */
public final class ExceptionsPage {
    public static final Page PAGE = Page.of(
                    "exceptions",
                    "Exceptions",
                    Page.Group.RUNTIME,
                    Icon.EXCEPTIONS,
                    context -> new ExceptionsView(context),
                    Topic.EXCEPTIONS,
                    Topic.EXCEPTION_COUNTS)
            .needing(ExceptionsPage::isUseful, "No exceptions were recorded.")
            .withCommand(
                    "exceptions",
                    "Exceptions: the JVM's count, and the events by class, message and site.",
                    ExceptionListings::result)
            .withChart((scope, _) -> ExceptionsChart.of(scope))
            .withReport((scope, options, _) -> section(scope, options));

    private static final int CHART_HEIGHT = 380;

    private ExceptionsPage() {}

    private static boolean isUseful(Recording recording) {
        Facts facts = recording.facts();
        return !facts.all(Exceptions.class).isEmpty()
                || facts.all(ExceptionCounts.class).stream()
                        .anyMatch(counts -> counts.total().get(counts.table().size() - 1) > 0);
    }

    private static List<Block> section(Scope scope, TextOptions options) {
        if (!isUseful(scope.recording())) {
            return List.of();
        }
        Listing<Thrown> exceptions = ExceptionListings.exceptions(scope);
        List<Frame> stack = exceptions.rows().isEmpty()
                ? List.of()
                : exceptions.rows().getFirst().stack();
        return List.of(
                Block.note(ExceptionWording.headline(scope, options)),
                Block.note(String.join(" ", ExceptionWording.notes(scope.facts()))),
                new Block.Figure(ExceptionsChart.of(scope), CHART_HEIGHT),
                new Block.Table(exceptions),
                Block.Code.of("Stack of the most frequent", StackExcerpt.of(scope.recording(), stack)),
                new Block.Table(ExceptionListings.sampledSites(scope)));
    }
}
