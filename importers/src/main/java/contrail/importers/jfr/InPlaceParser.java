package contrail.importers.jfr;

import static contrail.importers.jfr.JdkInternals.constructor;
import static contrail.importers.jfr.JdkInternals.field;
import static contrail.importers.jfr.JdkInternals.method;
import static contrail.importers.jfr.JdkInternals.type;

import contrail.model.Cancellation;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/**
 * Runs the parser behind {@code jdk.jfr.consumer} on chunks where they lie in their files, which its API cannot do. All
 * chunks that one instance reads must have the same metadata, which is parsed only once. Needs the {@link JdkInternals}.
 */
final class InPlaceParser {
    private static final int LARGEST_BLOCK_BYTES = 64_000;
    private static final int EVENTS_PER_CHECK = 4096;

    private static final Class<?> INPUT = type("consumer.RecordingInput");
    private static final Class<?> HEADER = type("consumer.ChunkHeader");
    private static final Class<?> PARSER = type("consumer.ChunkParser");
    private static final Class<?> CONFIGURATION = type("consumer.ChunkParser$ParserConfiguration");
    private static final Class<?> STATE = type("consumer.ParserState");
    private static final Class<?> FILTER = type("consumer.ParserFilter");

    private static final Constructor<?> NEW_INPUT = constructor(INPUT, File.class, int.class);
    private static final Constructor<?> NEW_HEADER = constructor(HEADER, INPUT, long.class, long.class);
    private static final Constructor<?> NEW_PARSER = constructor(PARSER, HEADER, PARSER, CONFIGURATION, STATE);
    private static final Constructor<?> NEW_STATE = constructor(STATE);
    private static final Constructor<?> NEW_CONFIGURATION = constructor(
            CONFIGURATION,
            long.class,
            long.class,
            boolean.class,
            boolean.class,
            FILTER,
            type("consumer.filter.ChunkWriter"));
    private static final Field ACCEPT_ALL = field(FILTER, "ACCEPT_ALL");
    private static final Field INPUT_END = field(INPUT, "size");
    private static final Field FLUSH_MARKER = field(PARSER, "FLUSH_MARKER");
    private static final Method EVENT_TYPES = method(PARSER, "getEventTypes");
    private static final Method READ_EVENT = method(PARSER, "readEvent");
    private static final Object[] NO_ARGUMENTS = {};

    private @Nullable Object previous;
    private @Nullable ParserMemory memory;

    /**
     * Returns how many events were delivered. After a failure this instance is of no more use.
     *
     * @throws ReflectiveOperationException if the parser stumbles
     */
    long read(Chunk chunk, JdkEvents events) throws IOException, ReflectiveOperationException {
        int blockBytes = (int) Math.min(LARGEST_BLOCK_BYTES, chunk.length());
        Object input = NEW_INPUT.newInstance(chunk.input().content().toFile(), blockBytes);
        try (Closeable _ = () -> close(input)) {
            Object header = NEW_HEADER.newInstance(input, chunk.offset(), 0L);
            INPUT_END.setLong(input, chunk.offset() + chunk.length());
            Object parser = NEW_PARSER.newInstance(header, previous, configuration(), NEW_STATE.newInstance());
            events.declare(eventTypes(parser));
            long delivered = deliver(parser, events);
            if (memory == null) {
                memory = new ParserMemory(parser);
            }
            memory.clear();
            previous = parser;
            return delivered;
        }
    }

    /** Every event of all time, in the order of the file, and in one object for each type. */
    private static Object configuration() throws ReflectiveOperationException {
        boolean reuse = true;
        boolean ordered = false;
        return NEW_CONFIGURATION.newInstance(0L, Long.MAX_VALUE, reuse, ordered, ACCEPT_ALL.get(null), null);
    }

    @SuppressWarnings("unchecked")
    private static List<jdk.jfr.EventType> eventTypes(Object parser) throws ReflectiveOperationException {
        return (List<jdk.jfr.EventType>) EVENT_TYPES.invoke(parser);
    }

    @SuppressWarnings("ReferenceEquality")
    private static long deliver(Object parser, JdkEvents events) throws ReflectiveOperationException {
        Object flushMarker = FLUSH_MARKER.get(null);
        long delivered = 0;
        while (READ_EVENT.invoke(parser, NO_ARGUMENTS) instanceof RecordedEvent event) {
            if (event != flushMarker) {
                events.add(event);
                if (++delivered % EVENTS_PER_CHECK == 0) {
                    Cancellation.check();
                }
            }
        }
        return delivered;
    }

    private static void close(Object input) throws IOException {
        try {
            ((AutoCloseable) input).close();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
