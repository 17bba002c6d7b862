package contrail.app.editors;

import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import contrail.views.tools.details.DetailsView;
import contrail.views.tools.events.EventsView;
import contrail.views.tools.findings.FindingsView;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of one open recording. Each is made when it is first asked for. */
public final class RecordingViews {
    private final ViewContext context;
    private final Map<Page, View> pages = new HashMap<>();
    private @Nullable DetailsView details;
    private @Nullable FindingsView findings;
    private @Nullable EventsView events;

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
        if (details == null) {
            details = new DetailsView(context);
        }
        return details;
    }

    public FindingsView findings() {
        if (findings == null) {
            findings = new FindingsView(context, true);
        }
        return findings;
    }

    public EventsView events() {
        if (events == null) {
            events = new EventsView(context);
        }
        return events;
    }

    void close() {
        pages.values().forEach(View::close);
        pages.clear();
        Stream.<@Nullable View>of(details, findings, events)
                .filter(Objects::nonNull)
                .forEach(View::close);
        details = null;
        findings = null;
        events = null;
    }
}
