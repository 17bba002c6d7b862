package contrail.app.live;

import contrail.app.tools.TreeGroup;
import contrail.icons.Icon;
import contrail.importers.live.LocalJvm;
import contrail.importers.live.LocalJvms;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TreeItem;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The tree's group of running JVMs. It is collapsed at first, and lists them only while it is expanded and in sight. */
public final class JvmGroup implements TreeGroup {
    private static final javafx.util.Duration INTERVAL = javafx.util.Duration.seconds(2);

    private final JvmDialogs dialogs;
    private final Background background;
    private final TreeItem<String> group = new TreeItem<>("Running JVMs");
    private final TreeItem<String> remote = new TreeItem<>("Connect over JMX…", Icon.IO.node());
    private final Map<TreeItem<String>, LocalJvm> jvms = new HashMap<>();
    private Background.@Nullable Work listing;

    public JvmGroup(JvmDialogs dialogs, Background background) {
        this.dialogs = dialogs;
        this.background = background;
        group.setGraphic(Icon.JVM.node());
        group.getChildren().add(remote);
        group.expandedProperty().subscribe((_, _) -> refresh());
    }

    @Override
    public TreeItem<String> itemFor(Node tree) {
        Timeline clock = new Timeline(new KeyFrame(INTERVAL, _ -> refresh()));
        clock.setCycleCount(Animation.INDEFINITE);
        tree.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::showingProperty)
                .orElse(false)
                .subscribe(inSight -> {
                    if (inSight) {
                        clock.play();
                    } else {
                        clock.stop();
                    }
                });
        return group;
    }

    @Override
    public boolean holds(@Nullable TreeItem<String> item) {
        return item != null && (group.equals(item) || group.equals(item.getParent()));
    }

    @Override
    public void open(TreeItem<String> item) {
        if (item.equals(remote)) {
            dialogs.askForAddress();
        } else if (jvms.get(item) instanceof LocalJvm jvm) {
            dialogs.askForAction(jvm);
        }
    }

    @Override
    public List<MenuItem> menu(TreeItem<String> item) {
        if (jvms.get(item) instanceof LocalJvm jvm && jvm.attachable()) {
            return dialogs.actions(jvm).stream()
                    .map(choice -> Controls.item(choice.name(), choice.action()))
                    .toList();
        }
        return List.of(Controls.item(remote.getValue(), dialogs::askForAddress));
    }

    private void refresh() {
        if (group.isExpanded() && (listing == null || !listing.isRunning())) {
            listing = background.start("", _ -> LocalJvms.list(), this::show);
        }
    }

    /** The items of JVMs that are still there stay, and with them the selection. */
    private void show(List<LocalJvm> running) {
        jvms.values().retainAll(running);
        group.getChildren().removeIf(item -> !item.equals(remote) && !jvms.containsKey(item));
        for (LocalJvm jvm : running) {
            if (!jvms.containsValue(jvm)) {
                TreeItem<String> item =
                        new TreeItem<>(JvmDialogs.nameOf(jvm), (jvm.attachable() ? Icon.RESUME : Icon.BLOCKING).node());
                jvms.put(item, jvm);
                group.getChildren().add(group.getChildren().size() - 1, item);
            }
        }
    }
}
