package contrail.views.pages.query;

import contrail.icons.Icon;
import contrail.views.kit.Page;

/** Questions in SQL. */
public final class QueryPage {
    public static final Page PAGE =
            Page.of("query", "Query", Page.Group.TOOLS, Icon.QUERY, context -> new QueryView(context));

    private QueryPage() {}
}
