package contrail.views.pages.exceptions;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.exceptions.Thrown;
import contrail.model.facts.ExceptionCounts;
import contrail.model.facts.Exceptions;
import contrail.model.facts.Facts;
import contrail.model.facts.Topic;
import contrail.model.listing.Listing;
import contrail.model.results.ExceptionListings;
import contrail.model.table.Frame;
import contrail.model.wording.ExceptionWording;
import contrail.model.wording.StackExcerpt;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Exceptions and errors. */
public final class ExceptionsPage implements Page {
    private static final int CHART_HEIGHT = 380;

    @Override
    public String id() {
        return "exceptions";
    }

    @Override
    public String title() {
        return "Exceptions";
    }

    @Override
    public Group group() {
        return Group.RUNTIME;
    }

    @Override
    public Icon icon() {
        return Icon.EXCEPTIONS;
    }

    @Override
    public View view(ViewContext context) {
        return new ExceptionsView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.EXCEPTIONS, Topic.EXCEPTION_COUNTS);
    }

    @Override
    public boolean isUseful(Recording recording) {
        Facts facts = recording.facts();
        return !facts.all(Exceptions.KEY).isEmpty()
                || facts.all(ExceptionCounts.KEY).stream()
                        .anyMatch(counts -> counts.total().get(counts.table().size() - 1) > 0);
    }

    @Override
    public String whyEmpty() {
        return "No exceptions were recorded.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(new Page.Command(
                "exceptions",
                "Exceptions: the JVM's count, and the events by class, message and site.",
                ExceptionListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> ExceptionsChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        if (!isUseful(scope.recording())) {
            return List.of();
        }
        Listing<Thrown> exceptions = ExceptionListings.exceptions(scope);
        List<Frame> stack = exceptions.rows().isEmpty()
                ? List.of()
                : exceptions.rows().getFirst().stack();
        return List.of(
                new ReportPart.Note(ExceptionWording.headline(scope, options)),
                new ReportPart.Note(String.join(" ", ExceptionWording.notes(scope.facts()))),
                new ReportPart.Figure(ExceptionsChart.of(scope), CHART_HEIGHT),
                new ReportPart.Table(exceptions),
                new ReportPart.Lines("Stack of the most frequent", StackExcerpt.of(scope.recording(), stack)),
                new ReportPart.Table(ExceptionListings.sampledSites(scope)));
    }
}
