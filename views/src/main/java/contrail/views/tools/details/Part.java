package contrail.views.tools.details;

import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.table.Frame;
import contrail.views.focus.Focus;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A piece of the details. */
sealed interface Part {
    /** With its secrets masked, unless the user has revealed them. */
    default Part masked(TextOptions options) {
        return switch (this) {
            case Title(String text) -> new Title(options.shown(text));
            case Heading(String text) -> new Heading(options.shown(text));
            case Sentence(String text) -> new Sentence(options.shown(text));
            case Pair pair -> new Pair(pair.name, options.shown(pair.value), pair.target);
            case Share share ->
                new Share(options.shown(share.name), share.state, share.nanos, share.totalNanos, share.example);
            case Stack stack -> new Stack(options.shown(stack.heading), stack.frames, options.shown(stack.copied));
            case Lines lines ->
                new Lines(
                        options.shown(lines.heading),
                        lines.shown.stream().map(options::shown).toList(),
                        options.shown(lines.copied));
        };
    }

    record Title(String text) implements Part {}

    record Heading(String text) implements Part {}

    record Sentence(String text) implements Part {}

    /** The value is a link if there is somewhere to go. */
    record Pair(String name, String value, @Nullable Focus target) implements Part {
        Pair(String name, String value) {
            this(name, value, null);
        }
    }

    /** A bar of a state's colour. Its name is a link if it has an example. */
    record Share(
            String name,
            ThreadState state,
            long nanos,
            long totalNanos,
            @Nullable Example example) implements Part {
        Share(String name, ThreadState state, long nanos, long totalNanos) {
            this(name, state, nanos, totalNanos, null);
        }
    }

    /** The threads that spent the time of a share, and the longest stretch of it. */
    record Example(ThreadFilter threads, Focus longest) {}

    /** Frames, innermost first. They are masked as they are shown. */
    record Stack(String heading, List<Frame> frames, String copied) implements Part {
        /** Copies in the form that IDEs link. */
        static Stack of(String heading, List<Frame> frames) {
            return new Stack(
                    heading,
                    frames,
                    frames.stream().map(frame -> "\tat " + frame + "\n").collect(Collectors.joining()));
        }
    }

    /** Lines that can be copied. */
    record Lines(String heading, List<String> shown, String copied) implements Part {
        static Lines of(String heading, Collection<String> lines) {
            return new Lines(heading, List.copyOf(lines), String.join("\n", lines));
        }
    }
}
