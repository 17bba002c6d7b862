package contrail.app.workbench;

import contrail.app.recordings.Loader;
import contrail.icons.Icon;
import contrail.views.kit.Controls;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** What the window shows while no view is open. */
final class Welcome {
    private Welcome() {}

    static Node of(
            ObservableValue<Image> artwork,
            List<Path> recent,
            List<Path> last,
            Runnable askForFiles,
            Runnable askForJvm,
            Loader loader) {
        ImageView logo = new ImageView();
        logo.setFitWidth(64);
        logo.setFitHeight(64);
        logo.imageProperty().bind(artwork);
        Button open = Controls.styled(new Button("Open…"), "accent");
        open.setOnAction(_ -> askForFiles.run());
        Button sample = new Button("Open the Sample", Icon.SAMPLE.node());
        sample.setId("open-sample");
        sample.setOnAction(_ -> loader.openSample());
        Button live = new Button("Running JVMs…");
        live.setOnAction(_ -> askForJvm.run());
        VBox target = Controls.styled(
                new VBox(
                        Icon.DROP.node(),
                        Controls.label("Drop a recording anywhere in this window, or paste a thread dump", "headline"),
                        Controls.label("JFR files, OpenJ9 -Xtrace logs, thread dumps, archives and folders", "muted"),
                        Controls.styled(new HBox(open, live, sample), "buttons")),
                "drop-target");
        VBox page = Controls.styled(new VBox(logo, Controls.label("Contrail", "page-title"), target), "welcome");

        if (!recent.isEmpty()) {
            VBox links = new VBox(3, Controls.label("Recent files", "section"));
            recent.stream().limit(6).forEach(file -> {
                Hyperlink link = Controls.link(String.valueOf(file.getFileName()), () -> loader.open(List.of(file)));
                link.setMinWidth(Region.USE_PREF_SIZE);
                links.getChildren().add(new HBox(10, link, Controls.label(String.valueOf(file.getParent()), "muted")));
            });
            if (last.size() > 1) {
                links.getChildren()
                        .add(Controls.link(
                                "Reopen the " + last.size() + " files of last time", () -> loader.open(last)));
            }
            links.maxWidthProperty().bind(target.widthProperty());
            page.getChildren().add(links);
        }
        return page;
    }
}
