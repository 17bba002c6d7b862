package contrail.app.search;

import contrail.views.kit.BaselineChoices;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lets the user pick from a fixed list by typing. */
public final class Pickers {
    private Pickers() {}

    public static void file(Picker picker, List<Path> recentFiles, Consumer<Path> open) {
        show(
                picker,
                "Recent files",
                recentFiles.stream()
                        .map(file -> new Choice(
                                String.valueOf(file.getFileName()),
                                String.valueOf(file.getParent()),
                                () -> open.accept(file)))
                        .toList());
    }

    /** Leaves out the choices that cannot be taken at the moment. */
    public static void baseline(Picker picker, List<BaselineChoices.Option> options) {
        List<Choice> choices = new ArrayList<>();
        for (BaselineChoices.Option option : options) {
            if (option.action() instanceof Runnable action) {
                choices.add(new Choice(option.label(), "", action));
            }
        }
        show(picker, "Compare with", choices);
    }

    /** The empty id stands for the system's zone. */
    public static void zone(Picker picker, Consumer<String> setZone) {
        List<Choice> zones = new ArrayList<>();
        zones.add(new Choice("Follow the system", ZoneId.systemDefault().getId(), () -> setZone.accept("")));
        Stream.concat(Stream.of("UTC"), ZoneId.getAvailableZoneIds().stream().sorted())
                .distinct()
                .forEach(id -> zones.add(new Choice(id, "", () -> setZone.accept(id))));
        show(picker, "Time zone", zones);
    }

    public static void show(Picker picker, String prompt, List<Choice> choices) {
        picker.show(prompt, query -> Choice.best(choices.stream(), query, choices.size()));
    }
}
