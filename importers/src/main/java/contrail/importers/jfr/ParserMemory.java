package contrail.importers.jfr;

import static contrail.importers.jfr.JdkInternals.field;
import static contrail.importers.jfr.JdkInternals.method;
import static contrail.importers.jfr.JdkInternals.type;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * The constants that the JDK's parser carries from one chunk to the next, where it takes an id to mean the same. That is
 * wrong for OpenJ9, whose ids restart, and for chunks of different runs. Needs the {@link JdkInternals}.
 */
final class ParserMemory {
    private static final Class<?> CHUNK_PARSER = type("consumer.ChunkParser");
    private static final Class<?> EVENT_PARSER = type("consumer.EventParser");
    private static final Class<?> ARRAY_PARSER = type("consumer.ParserFactory$ArrayParser");
    private static final Class<?> CONSTANT_PARSER = type("consumer.ParserFactory$EventValueConstantParser");

    private static final Field POOLS = field(CHUNK_PARSER, "constantLookups");
    private static final Field PARSERS = field(CHUNK_PARSER, "parsers");
    private static final Field FIELD_PARSERS = field(EVENT_PARSER, "parsers");
    private static final Field ELEMENT_PARSER = field(ARRAY_PARSER, "elementParser");
    private static final Field LAST_KEY = field(CONSTANT_PARSER, "lastKey");
    private static final Field LAST_VALUE = field(CONSTANT_PARSER, "lastValue");
    private static final Method VALUES = method(type("LongMap"), "values");
    private static final Method NEW_POOL = method(type("consumer.ConstantLookup"), "newPool");

    // What the parser of a constant begins with.
    private static final long NO_KEY = -1;
    private static final Object NO_VALUE = 0;

    private final Object pools;
    private final List<Object> constantParsers = new ArrayList<>();

    /** Also holds for the parsers that follow this one with the same metadata, since they share these parts. */
    ParserMemory(Object chunkParser) throws ReflectiveOperationException {
        pools = POOLS.get(chunkParser);
        for (Object parser : valuesOf(PARSERS.get(chunkParser))) {
            collect(parser);
        }
    }

    private void collect(Object parser) throws ReflectiveOperationException {
        if (CONSTANT_PARSER.isInstance(parser)) {
            constantParsers.add(parser);
        } else if (ARRAY_PARSER.isInstance(parser)) {
            collect(ELEMENT_PARSER.get(parser));
        } else if (EVENT_PARSER.isInstance(parser)) {
            for (Object ofField : (Object[]) FIELD_PARSERS.get(parser)) {
                collect(ofField);
            }
        }
    }

    void clear() throws ReflectiveOperationException {
        for (Object pool : valuesOf(pools)) {
            // The first call only makes the chunk's constants the previous ones.
            NEW_POOL.invoke(pool);
            NEW_POOL.invoke(pool);
        }
        for (Object parser : constantParsers) {
            LAST_KEY.setLong(parser, NO_KEY);
            LAST_VALUE.set(parser, NO_VALUE);
        }
    }

    private static List<?> valuesOf(Object longMap) throws ReflectiveOperationException {
        return (List<?>) VALUES.invoke(longMap);
    }
}
