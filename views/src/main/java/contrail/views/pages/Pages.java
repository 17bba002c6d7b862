package contrail.views.pages;

import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.facts.Topic;
import contrail.model.rules.Finding;
import contrail.model.topics.requests.RequestRules;
import contrail.views.kit.Page;
import contrail.views.pages.blocking.BlockingPage;
import contrail.views.pages.bundle.BundlePage;
import contrail.views.pages.calls.CallsPage;
import contrail.views.pages.compare.ComparePage;
import contrail.views.pages.cpu.CpuPage;
import contrail.views.pages.dumps.DumpsPage;
import contrail.views.pages.exceptions.ExceptionsPage;
import contrail.views.pages.flame.FlamePage;
import contrail.views.pages.io.IoPage;
import contrail.views.pages.jvm.JvmPage;
import contrail.views.pages.memory.MemoryPage;
import contrail.views.pages.modules.ModulesPage;
import contrail.views.pages.overview.OverviewPage;
import contrail.views.pages.query.QueryPage;
import contrail.views.pages.requests.RequestsPage;
import contrail.views.pages.timeline.TimelinePage;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Every page, in the order of their number keys. A new one goes last, so that the others keep their number keys. */
public final class Pages {
    public static final List<Page> ALL = List.of(
            OverviewPage.PAGE,
            TimelinePage.PAGE,
            CpuPage.PAGE,
            BlockingPage.PAGE,
            ModulesPage.PAGE,
            FlamePage.PAGE,
            CallsPage.PAGE,
            IoPage.PAGE,
            DumpsPage.PAGE,
            MemoryPage.PAGE,
            ExceptionsPage.PAGE,
            JvmPage.PAGE,
            ComparePage.PAGE,
            QueryPage.PAGE,
            BundlePage.PAGE,
            RequestsPage.PAGE);

    private static final int HIGHEST_DIGIT = 9;

    private Pages() {}

    public static Optional<Page> find(String id) {
        return ALL.stream().filter(page -> page.id().equalsIgnoreCase(id)).findFirst();
    }

    public static Page withId(String id) {
        return find(id).orElseThrow(() -> new IllegalArgumentException("There is no page called " + id));
    }

    /** Where the evidence for a topic is best seen. Without a topic, or a page that claims it, that is the first page. */
    public static Page showing(@Nullable Topic topic) {
        return ALL.stream()
                .filter(page -> topic != null && page.topics().contains(topic))
                .findFirst()
                .orElse(ALL.getFirst());
    }

    /** The page that has the evidence for a finding. */
    public static Page explaining(Finding finding) {
        if (finding.facts() instanceof RequestRules.Figures) {
            return RequestsPage.PAGE;
        }
        return finding.stall() == null ? showing(finding.topic()) : withId(Page.BLOCKING);
    }

    public static List<Page> in(Page.Group group) {
        return ALL.stream().filter(page -> page.group() == group).toList();
    }

    /** The page that a recording opens on. */
    public static Page first() {
        return ALL.getFirst();
    }

    /** Descriptors alone have nothing for the Overview. */
    public static Page openingOf(Recording recording) {
        return recording.origin().kind() == Origin.Kind.MODULES ? ModulesPage.PAGE : first();
    }

    /** The digit of the page's shortcut. Pages after the ninth have none. */
    public static OptionalInt digit(Page page) {
        int position = ALL.indexOf(page) + 1;
        return position >= 1 && position <= HIGHEST_DIGIT ? OptionalInt.of(position) : OptionalInt.empty();
    }

    /** The ids of the pages whose chart can be exported without a window. */
    public static List<String> exportable() {
        return ALL.stream()
                .filter(page -> page.chart().isPresent())
                .map(Page::id)
                .toList();
    }
}
