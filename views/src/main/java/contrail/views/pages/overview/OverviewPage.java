package contrail.views.pages.overview;

import contrail.icons.Icon;
import contrail.views.kit.Page;

/** The dashboard: what the rules found, the course of the recording, and what it is. */
public final class OverviewPage {
    public static final Page PAGE = Page.of(
                    "overview", "Overview", Page.Group.START, Icon.OVERVIEW, context -> new OverviewView(context))
            .withChart(OverviewChart::of);

    private OverviewPage() {}
}
