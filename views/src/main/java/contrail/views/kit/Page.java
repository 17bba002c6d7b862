package contrail.views.kit;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Bookmark;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Topic;
import contrail.model.diagnosis.compare.ComparedScopes;
import contrail.model.rules.Finding;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Describes one page. The tree, the menus, the search, the export, the report and the command line all read these descriptors.
 * Only its view may use the toolkit.
 *
 * @param id its name in {@code export --view}, which is a promise to programs
 * @param group the heading that it stands under in the tree
 * @param topics a finding about one of these leads to this page
 * @param chart makes its chart without a window; empty if it has none to export
 * @param subject finds what Details explains while nothing is chosen; empty if the page has the room of Details then
 */
public record Page(
        String id,
        String title,
        Group group,
        Icon icon,
        Function<ViewContext, View> viewMaker,
        List<Topic> topics,
        Need need,
        List<Command> commands,
        Optional<BiFunction<Scope, TextOptions, Chart>> chart,
        Reporting reporting,
        Optional<Function<Scope, Focus>> subject) {
    // The pages that other pages lead to.
    public static final String TIMELINE = "timeline";
    public static final String BLOCKING = "blocking";
    public static final String COMPARE = "compare";
    public static final String FLAME = "flame";
    public static final String REQUESTS = "requests";

    /** What a recording must have for the page, and the sentence with which the tree greys it otherwise. */
    public record Need(Predicate<Recording> isMet, String otherwise) {}

    /** What the page puts into a report. Each part is left out if it is empty. */
    public interface Reporting {
        Reporting NONE = (_, _, _) -> List.of();

        List<Block> section(Scope scope, TextOptions options, MyCode myCode);

        /** What stands under a verdict that leads to the page. By default that is its section's chart. */
        default List<Block> evidence(Scope scope, Finding finding, List<Bookmark> bookmarks, TextOptions options) {
            return section(scope, options, MyCodeGuess.of(scope.recording()).code()).stream()
                    .filter(Block.Figure.class::isInstance)
                    .limit(1)
                    .toList();
        }

        /** What stands at the head of a report that has a baseline. */
        default List<Block> comparison(ComparedScopes compared) {
            return List.of();
        }
    }

    public static Page of(
            String id, String title, Group group, Icon icon, Function<ViewContext, View> view, Topic... topics) {
        return new Page(
                id,
                title,
                group,
                icon,
                view,
                List.of(topics),
                new Need(_ -> true, ""),
                List.of(),
                Optional.empty(),
                Reporting.NONE,
                Optional.empty());
    }

    public Page needing(Predicate<Recording> data, String otherwise) {
        return new Page(
                id,
                title,
                group,
                icon,
                viewMaker,
                topics,
                new Need(data, otherwise),
                commands,
                chart,
                reporting,
                subject);
    }

    public Page withCommand(String name, String description, Function<Query, Result> result) {
        List<Command> more = Stream.concat(commands.stream(), Stream.of(new Command(name, description, result)))
                .toList();
        return new Page(id, title, group, icon, viewMaker, topics, need, more, chart, reporting, subject);
    }

    public Page withChart(BiFunction<Scope, TextOptions, Chart> maker) {
        return new Page(
                id, title, group, icon, viewMaker, topics, need, commands, Optional.of(maker), reporting, subject);
    }

    public Page withReport(Reporting parts) {
        return new Page(id, title, group, icon, viewMaker, topics, need, commands, chart, parts, subject);
    }

    public Page about(Function<Scope, Focus> finder) {
        return new Page(
                id, title, group, icon, viewMaker, topics, need, commands, chart, reporting, Optional.of(finder));
    }

    public View view(ViewContext context) {
        return viewMaker.apply(context);
    }

    /** Not for the FX thread. */
    public boolean isUseful(Recording recording) {
        return need.isMet.test(recording);
    }

    /** The groups of pages, in the order of the tree. */
    public enum Group {
        /** These come first, and have no heading. */
        START(""),
        WAITING("Waiting"),
        RUNNING("Running"),
        RUNTIME("Inside the JVM"),
        TOOLS("Tools");

        private final String heading;

        Group(String heading) {
            this.heading = heading;
        }

        public String heading() {
            return heading;
        }
    }

    /** A subcommand. Its name is a promise to programs. */
    public record Command(String name, String description, Function<Query, Result> result) {}
}
