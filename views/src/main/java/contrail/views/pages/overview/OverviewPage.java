package contrail.views.pages.overview;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Optional;
import java.util.function.BiFunction;

/** The dashboard: what the rules found, the course of the recording, and what it is. */
public final class OverviewPage implements Page {
    @Override
    public String id() {
        return "overview";
    }

    @Override
    public String title() {
        return "Overview";
    }

    @Override
    public Group group() {
        return Group.START;
    }

    @Override
    public Icon icon() {
        return Icon.OVERVIEW;
    }

    @Override
    public View view(ViewContext context) {
        return new OverviewView(context);
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of(OverviewChart::of);
    }
}
