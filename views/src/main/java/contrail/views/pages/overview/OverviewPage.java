package contrail.views.pages.overview;

import contrail.icons.Icon;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;

/** What the recording is, and what the rules found in it. */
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
    public Icon icon() {
        return Icon.OVERVIEW;
    }

    @Override
    public View view(ViewContext context) {
        return new OverviewView(context);
    }
}
