package contrail.views.pages.modules;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.facts.ModuleExports;
import contrail.model.modules.Access;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Asks "can this module use that package?", and answers while the user types. */
final class AccessPane extends VBox {
    AccessPane(Recording recording, Background.Latest job) {
        TextField from = Controls.prompted(new TextField(ModuleExports.ALL_UNNAMED), "Module");
        TextField packageName = Controls.prompted(new TextField(), "Package, such as sun.nio.ch");
        from.setId("access-module");
        packageName.setId("access-package");
        packageName.setPrefColumnCount(20);
        VBox answer = Controls.styled(new VBox(), "answer");
        Runnable ask = () -> {
            String module = from.getText();
            String used = packageName.getText();
            if (module.isBlank() || used.isBlank()) {
                job.cancel();
                answer.getChildren()
                        .setAll(Controls.wrapped(
                                "Type the package from the IllegalAccessError. Code on the class path is ALL-UNNAMED.",
                                "muted"));
                return;
            }
            job.start(() -> Access.of(recording, module, used), access -> {
                answer.getChildren()
                        .setAll(
                                Controls.wrapped(access.verdict(), "headline"),
                                Controls.wrapped(String.join(" ", access.reasons())));
                access.flags()
                        .forEach(flag -> answer.getChildren()
                                .add(Controls.styled(
                                        new HBox(
                                                Controls.label(flag, "code"),
                                                Controls.button(Icon.COPY, "Copy the flag", () -> Controls.copy(flag))),
                                        "row")));
            });
        };
        from.textProperty().subscribe(ask);
        packageName.textProperty().subscribe(_ -> ask.run());
        setAccessibleText("Access");
        getChildren()
                .setAll(
                        Controls.bar(
                                Controls.label("Can"), from, Controls.label("use"), packageName, Controls.label("?")),
                        Controls.scrolling(answer));
        VBox.setVgrow(getChildren().getLast(), Priority.ALWAYS);
    }
}
