package contrail.app.editors;

import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.tools.details.DetailsView;
import contrail.views.tools.events.EventsView;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The views of one open recording. Each is made when it is first asked for. */
public final class RecordingViews {
    private final ViewContext context;
    private final Map<Page, View> pages = new HashMap<>();
    private final Map<Class<?>, View> tools = new HashMap<>();

    RecordingViews(ViewContext context) {
        this.context = context;
    }

    public ViewContext context() {
        return context;
    }

    public View page(Page page) {
        return pages.computeIfAbsent(page, _ -> page.view(context));
    }

    public DetailsView details() {
        return tool(DetailsView.class, DetailsView::new);
    }

    public EventsView events() {
        return tool(EventsView.class, EventsView::new);
    }

    void close() {
        pages.values().forEach(View::close);
        pages.clear();
        tools.values().forEach(View::close);
        tools.clear();
    }

    private <V extends View> V tool(Class<V> type, Function<ViewContext, V> maker) {
        return type.cast(tools.computeIfAbsent(type, _ -> maker.apply(context)));
    }
}
