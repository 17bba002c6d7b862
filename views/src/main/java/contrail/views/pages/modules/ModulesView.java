package contrail.views.pages.modules;

import contrail.model.Scope;
import contrail.model.topics.modules.ExportBundle;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.BaselineChoices;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.RowScroller;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** The export map, over its tables. Both follow the search and the selected module. */
final class ModulesView extends View {
    private final ChartPane pane = chartPane("Module map");
    private final RowScroller scroller = new RowScroller(pane, ExportMap.LOWEST_ROW);
    private final TextField search = Controls.search("Module or package");
    private final CheckBox unfold = new CheckBox("Unfold the JDK");
    private final Background.Latest preparing = job("Laying out modules");
    private @Nullable ExportMap prepared;

    ModulesView(ViewContext context) {
        super(context);
        ModuleTables tables = embed(new ModuleTables(context, search.textProperty()));
        Hyperlink all = Controls.link("All modules", () -> context.focus(Focus.none()));
        root().setTop(Controls.bar(
                search, unfold, all, Controls.spacer(), BaselineChoices.button(context, tables::selectChanges)));
        root().setCenter(SplitOrTabs.chartAbove(scroller.over(pane), tables.root(), 0.62));
        follow(() -> all.setVisible(selected(context) != null), selection().focus());
        follow(
                this::prepare,
                search.textProperty(),
                unfold.selectedProperty(),
                selection().focus());
        follow(this::draw, scroller.valueProperty(), pane.heightProperty());
    }

    static @Nullable String selected(ViewContext context) {
        return context.selection().focus().get() instanceof Focus.Module(String name) ? name : null;
    }

    @Override
    protected void forget() {
        prepared = null;
    }

    private void prepare() {
        Scope scope = Scope.of(context().recording());
        ExportBundle.Choice choice =
                new ExportBundle.Choice(search.getText().strip(), selected(context()), unfold.isSelected());
        if (!isRepeat()) {
            scroller.setValue(0);
        }
        preparing.start(() -> ExportMap.of(scope, choice), map -> {
            prepared = map;
            draw();
        });
    }

    private void draw() {
        if (prepared instanceof ExportMap map) {
            scroller.fit(map.bundles().size(), ExportMap.visibleRows(pane.box().height()));
            pane.show(map.from(scroller.firstRow()));
        }
    }
}
