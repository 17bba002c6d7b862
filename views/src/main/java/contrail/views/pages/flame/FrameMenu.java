package contrail.views.pages.flame;

import contrail.model.ThreadFilter;
import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.Transform;
import contrail.model.topics.stacks.Transform.Kind;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.Page;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The context menu of a frame, which is the same in the graph, the trees and the lists. */
final class FrameMenu {
    private final ViewContext context;
    private final StackState state;
    private final Background.Latest finding;
    private final ContextMenu menu = new ContextMenu();
    private final List<Function<String, List<MenuItem>>> sections = new ArrayList<>();

    FrameMenu(ViewContext context, StackState state, Background.Latest finding) {
        this.context = context;
        this.state = state;
        this.finding = finding;
    }

    /** Adds items about a method, which stand between the transforms and the items that copy. */
    void addSection(Function<String, List<MenuItem>> itemsForMethod) {
        sections.add(itemsForMethod);
    }

    /** Takes the stack that ends in the frame, outermost first. */
    void show(Node owner, Point2D onScreen, List<String> stack) {
        menu.hide();
        menu.getItems().setAll(items(stack));
        menu.show(owner.getScene().getWindow(), onScreen.getX(), onScreen.getY());
    }

    /** A row of a list has no stack of its own, so the stack is then its method alone. */
    List<MenuItem> items(List<String> stack) {
        String name = stack.getLast();
        List<MenuItem> items = new ArrayList<>();
        if (!Split.isHeading(name)) {
            items.addAll(transforms(name));
            items.add(new SeparatorMenuItem());
            sections.forEach(section -> items.addAll(section.apply(name)));
        }
        items.add(Controls.item("Show in timeline", () -> showInTimeline(name)));
        items.add(new SeparatorMenuItem());
        items.add(Controls.item("Copy name", () -> Controls.copy(context.text().shown(name))));
        items.add(Controls.item(stack.size() > 1 ? "Copy stack" : "Copy heaviest stack", () -> copyStack(stack)));
        return items;
    }

    private List<MenuItem> transforms(String method) {
        List<MenuItem> items = new ArrayList<>(stepsOn(method));
        Transform.packageOf(method).ifPresent(subject -> {
            Menu ofPackage = new Menu(context.text().shown("Package " + subject));
            ofPackage.setMnemonicParsing(false);
            ofPackage.getItems().addAll(stepsOn(subject));
            items.add(ofPackage);
        });
        items.add(item(Transform.FOLD_RECURSION));
        items.add(item(Transform.FOLD_FRAMEWORKS));
        return items;
    }

    private List<MenuItem> stepsOn(String subject) {
        return Stream.of(Kind.FOCUS, Kind.FOLD, Kind.HIDE, Kind.EXCLUDE)
                .map(kind -> item(new Transform(kind, subject)))
                .toList();
    }

    private MenuItem item(Transform step) {
        MenuItem item = Controls.item(context.text().shown(step.label()), () -> state.take(step));
        item.setDisable(state.steps().get().contains(step));
        return item;
    }

    private void showInTimeline(String name) {
        if (state.stacks().get() instanceof Stacks stacks) {
            finding.start(() -> stacks.query().runs(stacks.scope(), name), runs -> {
                if (!runs.isEmpty()) {
                    context.selection().select(stacks.scope().with(ThreadFilter.of(runs.threads())));
                }
                context.host().show(Page.TIMELINE);
                if (!runs.isEmpty()) {
                    context.selection().bringIntoView(runs.range());
                }
                context.focus(new Focus.Runs(runs));
            });
        }
    }

    private void copyStack(List<String> stack) {
        if (stack.size() > 1) {
            copy(stack);
        } else if (state.stacks().get() instanceof Stacks stacks) {
            finding.start(() -> stacks.heaviestStackOf(stack.getLast()), this::copy);
        }
    }

    private void copy(List<String> stack) {
        Controls.copy(context.text().shown(new Focus.Code(stack, "").stackTrace()));
    }
}
