package contrail.views.pages.query;

import contrail.icons.Icon;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;

/** Questions in SQL. */
public final class QueryPage implements Page {
    @Override
    public String id() {
        return "query";
    }

    @Override
    public String title() {
        return "Query";
    }

    @Override
    public Group group() {
        return Group.TOOLS;
    }

    @Override
    public Icon icon() {
        return Icon.QUERY;
    }

    @Override
    public View view(ViewContext context) {
        return new QueryView(context);
    }
}
