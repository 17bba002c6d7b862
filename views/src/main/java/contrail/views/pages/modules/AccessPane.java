package contrail.views.pages.modules;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.data.facts.ModuleExports;
import contrail.model.topics.modules.Access;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleWording;
import contrail.model.topics.modules.Reflection;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Asks "can this module use that package?", and shows the answer. */
final class AccessPane extends VBox {
    private final TextField from = Controls.prompted(new TextField(ModuleExports.ALL_UNNAMED), "Module");
    private final TextField packageName = Controls.prompted(new TextField(), "A package, or paste the error");
    private final VBox answer = Controls.styled(new VBox(), "answer");
    private final Background.Latest job;

    AccessPane(Background.Latest job) {
        this.job = job;
        from.setId("access-module");
        packageName.setId("access-package");
        packageName.setPrefColumnCount(28);
        // An error names its own module.
        from.disableProperty()
                .bind(packageName
                        .textProperty()
                        .map(text -> !ModuleFlag.missingIn(text).isEmpty()));
        setAccessibleText("Access");
        HBox question =
                Controls.bar(Controls.label("Can"), from, Controls.label("use"), packageName, Controls.label("?"));
        ScrollPane scrollingAnswer = Controls.scrolling(answer);
        VBox.setVgrow(scrollingAnswer, Priority.ALWAYS);
        getChildren().setAll(question, scrollingAnswer);
    }

    ObservableValue<String> moduleText() {
        return from.textProperty();
    }

    ObservableValue<String> packageText() {
        return packageName.textProperty();
    }

    /** Answers the question as it is typed now. */
    void ask(Recording recording) {
        String module = from.getText();
        String used = packageName.getText();
        List<ModuleFlag> missing = ModuleFlag.missingIn(used);
        if (!missing.isEmpty()) {
            job.start(() -> ModuleGraph.of(recording).flags(), given -> showMissing(missing, given));
        } else if (module.isBlank() || used.isBlank()) {
            job.cancel();
            String hint =
                    "Type a package such as sun.nio.ch, or paste an InaccessibleObjectException or an IllegalAccessError. Code on the class path is ALL-UNNAMED.";
            answer.getChildren().setAll(Controls.wrapped(hint, "muted"));
        } else {
            job.start(
                    () -> Access.of(recording, module, used), access -> show(access, Reflection.of(recording, access)));
        }
    }

    private void showMissing(List<ModuleFlag> missing, List<ModuleFlag> given) {
        answer.getChildren().setAll(Controls.wrapped("To mend that error, start the JVM with:", "headline"));
        missing.forEach(flag -> answer.getChildren().add(flagRow(flag)));
        if (given.containsAll(missing)) {
            answer.getChildren()
                    .add(Controls.wrapped("The recorded JVM has that already, so the error is from another run."));
        }
    }

    private void show(Access access, Reflection reflection) {
        Label verdict = Controls.wrapped(ModuleWording.verdict(access), "headline");
        Label reasons = Controls.wrapped(String.join(" ", ModuleWording.reasons(access)));
        answer.getChildren().setAll(verdict, reasons);
        access.flags().forEach(flag -> answer.getChildren().add(flagRow(flag)));
        answer.getChildren().add(Controls.wrapped(reflection.sentence()));
        if (reflection.flag() instanceof ModuleFlag flag) {
            answer.getChildren().add(flagRow(flag));
        }
    }

    private static HBox flagRow(ModuleFlag needed) {
        String flag = needed.toString();
        Button copy = Controls.button(Icon.COPY, "Copy the flag", () -> Controls.copy(flag));
        return Controls.styled(new HBox(Controls.label(flag, "code"), copy), "row");
    }
}
