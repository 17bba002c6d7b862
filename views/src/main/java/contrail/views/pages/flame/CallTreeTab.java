package contrail.views.pages.flame;

import static java.util.Objects.requireNonNull;

import contrail.model.topics.stacks.CallNode;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Split;
import contrail.views.focus.Focus;
import contrail.views.focus.MethodFocus;
import contrail.views.kit.Background;
import contrail.views.kit.Freshness;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The flame graph's tree as a table. It opens the way to the selected method, or to what the search finds. */
final class CallTreeTab extends StackTab {
    private final TreeTable table;
    private final Freshness freshness = freshness(this::clear);
    private final Background.Latest finding = job("");
    private @Nullable Stacks shown;
    private String searched = "";

    /** The path of the selected row, which is selected again in the next tree. */
    private List<String> selectedPath = List.of();

    CallTreeTab(ViewContext context, StackState state, FrameMenu menu) {
        super("Call tree", context, state);
        table = new TreeTable("Call tree", context, state.search(), freshness);
        table.showSelf();
        table.onSelect(this::selected);
        table.onOpen(_ -> table.toggleSelected());
        table.offer(menu, node -> requireNonNull(shown).inverted() ? List.of(node.name()) : node.path());
        root().setCenter(table.node());
        followStacks(this::update, state.method(), state.search(), context.display());
    }

    @Override
    protected void forget() {
        shown = null;
    }

    private void clear() {
        table.clear("");
    }

    private void selected(CallNode node) {
        Stacks stacks = requireNonNull(shown);
        selectedPath = node.path();
        context()
                .focus(new Focus.Code(
                        stacks.stackOf(node), MethodFocus.summary(stacks.shown(), node.self(), node.total())));
        if (!Split.isHeading(node.name())) {
            state().method().set(node.name());
        }
    }

    @SuppressWarnings("ReferenceEquality") // Equal stacks would have to be compared method by method.
    private void update(Stacks stacks) {
        String method = state().method().get();
        if (stacks != shown) {
            shown = stacks;
            boolean keepsPlace = freshness.isOutdated();
            table.show(stacks.shown(), stacks.shown().root().total(), NO_STACKS);
            if (!keepsPlace
                    && stacks.shown().root().descend(selectedPath).name().equals(method)) {
                table.reveal(selectedPath);
            }
        }
        table.node().refresh();
        String search = state().search().get();
        boolean isNewSearch = !search.isEmpty() && !search.equals(searched);
        searched = search;
        finding.cancel();
        if (isNewSearch) {
            revealHeaviest(stacks, CallTree.containing(search));
        } else if (!method.isEmpty()
                && table.selected().filter(node -> node.name().equals(method)).isEmpty()) {
            revealHeaviest(stacks, method::equals);
        }
    }

    private void revealHeaviest(Stacks stacks, Predicate<String> test) {
        finding.start(() -> stacks.shown().heaviest(test), found -> found.ifPresent(node -> table.reveal(node.path())));
    }
}
