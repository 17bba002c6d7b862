package contrail.app;

import static java.util.Objects.requireNonNull;

import contrail.app.cli.ContrailCommand;
import contrail.app.editors.Editors;
import contrail.app.files.Sample;
import contrail.app.heap.HeapWatch;
import contrail.app.settings.Settings;
import contrail.app.workbench.Workbench;
import contrail.importers.files.Scratch;
import contrail.importers.files.ScratchClaim;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import javafx.application.Platform;
import javafx.stage.Stage;

/**
 * Goes through the usual work once, on the sample and with no display, so that an AOT cache of the launcher covers it.
 * The argument names the cache: "commands" or "window".
 */
final class Training {
    private Training() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Map.of("java.awt.headless", "true", "glass.platform", "headless", "prism.order", "sw")
                .forEach(System::setProperty);
        HeapWatch.start();
        ScratchClaim.removeAbandoned();
        if (arguments[0].equals("commands")) {
            runCommands();
        } else {
            showPages();
        }

        System.exit(0);
    }

    private static void runCommands() throws IOException {
        for (String command : List.of("summary", "stalls", "locks", "findings")) {
            run(command, "--demo");
            run(command, "--demo", "--json");
        }

        String trace = Sample.files().getLast().toString();
        run("calls", trace);
        run("findings", trace);
    }

    private static void run(String... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        ContrailCommand.run(arguments, nowhere, nowhere, (_, _, _) -> true);
    }

    private static void showPages() throws IOException, InterruptedException {
        run("--demo");
        Path settings = new Scratch().folder();
        BlockingQueue<Boolean> idle = new LinkedBlockingQueue<>();
        AtomicReference<Workbench> made = new AtomicReference<>();
        Platform.startup(() -> {
            Workbench workbench = new Workbench(new Stage(), new Settings(settings));
            made.set(workbench);
            workbench.loader().openSample();
            workbench.stage().show();
        });
        // The blocking graph needs ELK. Its jars are signed, and with it in the cache every start would verify them.
        for (Page page :
                Pages.ALL.stream().filter(each -> !each.id().equals("blocking")).toList()) {
            for (int tries = 0; tries < 100; tries++) {
                Thread.sleep(150);
                Platform.runLater(() -> idle.add(
                        requireNonNull(made.get()).background().running().isEmpty()));
                if (!Boolean.FALSE.equals(idle.poll(5, TimeUnit.SECONDS))) {
                    break;
                }
            }
            Platform.runLater(() -> show(requireNonNull(made.get()).editors(), page));
        }
    }

    private static void show(Editors editors, Page page) {
        editors.current().ifPresent(open -> editors.show(open, page));
    }
}
